class UserRepository:
    """Stands in for the database."""

    def find_by_id(self, user_id):
        return user_id, "someone@example.com"
