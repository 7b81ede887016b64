def refund_order(order):
    return round(order.total)
