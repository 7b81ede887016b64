from webauth.auth import validate_token
from webauth.auth.oauth import issue_token
from webauth.auth.passwords import check_password
from webauth.storage.users import UserRepository

users = UserRepository()


def login(request):
    user = users.find_by_email(request["email"])
    if user is None or not check_password(request["password"], user[1]):
        return 401, {}
    return 200, {"access": issue_token(user[0])}


def profile(request):
    user_id = validate_token(request["authorization"].removeprefix("Bearer "))
    return 200, {"email": users.find_by_id(user_id)[1]}


ROUTES = {"/login": login, "/me": profile}
