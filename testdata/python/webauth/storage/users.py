from .pool import ConnectionPool


class UserRepository:
    def __init__(self):
        self.db = ConnectionPool()

    def find_by_email(self, email):
        with self.db.borrow() as db:
            return db.execute("SELECT id, secret FROM users WHERE email = ?", (email,)).fetchone()

    def find_by_id(self, user_id):
        with self.db.borrow() as db:
            return db.execute("SELECT id, email FROM users WHERE id = ?", (user_id,)).fetchone()
