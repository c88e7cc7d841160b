"""Players, roles, sanctions and rounds, in SQLite or PostgreSQL. Every call here can block.

SQLAlchemy is slow to import, so this package is imported only by a server that has a database.
"""
