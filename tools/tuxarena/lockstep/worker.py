"""The program of each process that `play_jobs` starts."""

from tuxarena.lockstep.workers import serve

if __name__ == "__main__":
    serve()
