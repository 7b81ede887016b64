from webauth.auth.passwords import check_password, hash_password


def test_right_password_is_accepted():
    assert check_password("open sesame", hash_password("open sesame"))
