"""The colours of everything that is not the world."""

NIGHT = (11, 15, 26)
PLATE = (20, 27, 44)
RAISED = (36, 47, 72)
EDGE = (58, 74, 108)
DIM = (139, 154, 184)
INK = (234, 240, 250)
ICE = (116, 205, 255)
GOLD = (255, 200, 74)
GREEN = (134, 228, 150)
RED = (255, 122, 112)
