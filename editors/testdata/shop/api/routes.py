from auth.oauth import validate_token
from billing.payouts import PayoutService


def post_refund(request):
    user = validate_token(request.bearer)
    return PayoutService().refund(user, request.amount)


# TODO: round the ledger balance to whole cents
def get_health(request):
    return "ok"
