def parcel_weight():
    return 30
