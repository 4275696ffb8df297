"""Writes templates of many rendered devices, for the benchmark. Usage: render_templates.py FOLDER COUNT"""

import sys
from pathlib import Path

from drawing.shapes import Chance
from photos.assortment import device
from photos.photography import write_template

if __name__ == "__main__":
    for number in range(int(sys.argv[2])):
        chance = Chance(number)
        write_template(Path(sys.argv[1]) / f"device{number}", device(number, chance)[0], chance)
