#!/usr/bin/python3
"""Makes the manual's pictures from the samples. Usage: make pictures"""

import io
import json
import random
import shutil
import subprocess
import sys
import unittest
from datetime import datetime, timedelta
from pathlib import Path

import terminal
from PIL import Image, ImageDraw, ImageFilter

sys.path.append(str(Path(__file__).resolve().parents[1] / "browser"))
from harness import BINARY, PHONE, PROJECT, WATER, PageTest

IMAGES = PROJECT / "docs/images"
GAP = 16


def save_small(picture: Image.Image, name: str) -> None:
    picture.quantize(256, Image.Quantize.MEDIANCUT, kmeans=2).save(IMAGES / name, optimize=True)


class Pictures(PageTest):
    """A test case only to borrow the browser tests' home, daemon and browser."""

    def setUp(self) -> None:
        super().setUp()
        self.teach("water")
        self.readout("meter add flat-12 --template water --serial W-2604815 --location Cellar --schedule daily")
        self.ingest([WATER[0], self.smudged(WATER[1])], folder="flat-12")
        self.assertEqual([record["status"] for record in self.records()], ["accepted", "flagged"])

    def smudged(self, photo: Path) -> Path:
        """With dirt over most of the last drum but one."""
        read = json.loads(self.readout("read --json --template", PROJECT / "samples/templates/water", photo))
        _, _, right, left = read["fields"][0]["outline"]
        x, y = (start + (end - start) * 6.5 / 8 for start, end in zip(left, right, strict=True))
        with Image.open(photo) as picture:
            dirt = Image.new("L", picture.size)
            ImageDraw.Draw(dirt).ellipse((x - 22, y - 44, x + 18, y + 4), fill=255)
            picture.paste((96, 74, 52), mask=dirt.filter(ImageFilter.GaussianBlur(4)))
            picture.save(self.folder / photo.name, quality=92)
        return self.folder / photo.name

    def screenshot(self, name: str) -> Image.Image:
        self.inspect(name)
        return Image.open(io.BytesIO(self.browser.get_screenshot_as_png()))

    def test_page(self) -> None:
        self.teach("power")
        self.readout("meter edit flat-12 --medium water --account Novak")
        for name, medium, account in (("flat-13", "water", "Weber"), ("flat-13-hot", "hot-water", "Weber")):
            self.readout(f"meter add {name} --medium {medium} --account {account} --location Cellar")
        self.readout("meter add mains --template power --medium electricity --location Hall")
        self.ingest([PROJECT / "samples/photos/IMG_20260119_082200.jpg"], folder="mains")
        self.readout("reading add flat-13 120.114")
        self.readout("meter missed flat-13-hot")
        self.open(PHONE, "round", theme="dark")
        self.send("Take photo: flat-12", Path(shutil.copy(WATER[2], self.folder / "image.jpg")))
        self.see("488.340")
        self.resize((PHONE[0], 660), "dark")
        phone = self.screenshot("phone")
        self.resize((1000, 660), "light")
        self.click("Review")
        self.see("After")
        desk = self.screenshot("desk")
        both = Image.new("RGB", (desk.width + phone.width + 3 * GAP, desk.height + 2 * GAP), "#c9d3d8")
        both.paste(desk, (GAP, GAP))
        both.paste(phone, (desk.width + 2 * GAP, GAP))
        save_small(both, "web.png")

    def test_gas(self) -> None:
        with Image.open(PROJECT / "samples/untaught/IMG_20260105_083000.jpg") as picture:
            picture.thumbnail((320, 320))
            picture.save(IMAGES / "gas.jpg", quality=85)

    def test_outlined(self) -> None:
        typed = "--field reading=00483.507 --field serial=W-2604815"
        self.readout(f"template new taught {typed} --pictures", self.folder / "taught", WATER[0])
        with Image.open(next((self.folder / "taught").iterdir())) as picture:
            picture.thumbnail((640, 640))
            picture.save(IMAGES / "outlined.jpg", quality=85)

    def test_statement(self) -> None:
        lists = {
            "meter": "id,medium,account,account_address,tariff,parent,share\n"
            "main,water,,,cold,,use\n"
            'flat-12,water,Flat 12,"4 Mill Lane\nLeeds LS1 4AB",cold,main,\n'
            "flat-13,water,Flat 13,,cold,main,\n",
            "tariff": "tariff,item,price,per,tax\ncold,Water,2.50,m3,10\ncold,Standing charge,3,month,10\n",
            "reading": "meter,date,value\nflat-12,2025-12-22,479.320\n"
            "main,2025-12-22,2031.4\nmain,2026-01-05,2040.2\nmain,2026-01-19,2049.5\n"
            "flat-13,2025-12-22,112.105\nflat-13,2026-01-05,116.230\nflat-13,2026-01-19,120.114\n",
        }
        for kind, text in lists.items():
            (self.folder / "list.csv").write_text(text)
            self.readout(f"{kind} import", self.folder / "list.csv")
        self.ingest([WATER[2]], folder="flat-12")
        self.readout("reject 2")
        with open(Path(self.environment["READOUT_HOME"]) / "readout.toml", "a") as settings:
            settings.write(
                '\n[billing]\nsender = "Mill Lane Housing\\n1 Mill Lane\\nLeeds LS1 4AB"\ncurrency = "EUR"\n'
            )
        self.readout("statement --from 2026-01-05 --to 2026-01-19 --output", self.folder / "pdf")
        page = subprocess.check_output(["pdftoppm", "-png", "-r", "100", min((self.folder / "pdf").iterdir())])
        save_small(Image.open(io.BytesIO(page)), "statement.png")
        self.open((1000, 620), "billing/2026-01-05_2026-01-19")
        self.see("Difference")
        save_small(self.screenshot("billing"), "billing.png")

    def test_settlement(self) -> None:
        lists = {
            "flat": "building,flat,area,persons,account\n"
            "Mill Lane 4,1,54,2,Novak\nMill Lane 4,2,71,1,Weber\nMill Lane 4,3,86,4,Young\n",
            "meter": "id,building,flat,medium,unit\n" + "".join(f"{n}-H,Mill Lane 4,{n},heat,kWh\n" for n in "123"),
            "reading": "meter,date,value\n1-H,2025-01-01,10412\n2-H,2025-01-01,8033\n3-H,2025-01-01,15270\n"
            "1-H,2026-01-01,16187\n2-H,2026-01-01,14420\n3-H,2026-01-01,24961\n",
            "cost": "item,from,to,amount,key\nHeating,2025-01-01,2025-12-31,10000,40% area + 60% heat\n"
            "Rubbish,2025-01-01,2025-12-31,600,persons\n",
            "payment": "account,date,amount,monthly\nNovak,2025-01-05,210,yes\n",
        }
        for kind, text in lists.items():
            (self.folder / "list.csv").write_text(text)
            self.readout(f"{kind} import", self.folder / "list.csv")
        with open(self.home / "readout.toml", "a") as settings:
            settings.write(
                '[billing]\nsender = "Mill Lane Housing"\ncurrency = "EUR"\niban = "DE89370400440532013000"\n'
            )
        year = "--from 2025-01-01 --to 2026-01-01"
        self.readout(f"period close {year} --building", "Mill Lane 4")
        self.readout(f"statement {year} --account Novak --output", self.folder / "pdf")
        page = subprocess.check_output(["pdftoppm", "-png", "-r", "100", "-l", "1", *(self.folder / "pdf").iterdir()])
        save_small(Image.open(io.BytesIO(page)), "settlement.png")

    def test_shifts(self) -> None:
        self.teach("panel")
        counters = " ".join(
            f"--set {name}.cumulative=true --set {name}.resets=always" for name in ("total", "good", "rejected")
        )
        self.readout(f"template edit panel {counters}")
        self.readout("meter add press --template panel --schedule shifts --location Hall")
        dice = random.Random(1)
        rows = ["date,total,good,rejected,temperature"]
        for index in range(22):
            time = datetime(2026, 1, 5, 6) + timedelta(hours=8 * index, minutes=dice.randint(-9, 9))
            total = dice.randint(480, 720) if index % 3 == 0 else dice.randint(860, 1010)
            rejected = dice.randint(4, 30)
            rows.append(f"{time},{total},{total - rejected},{rejected},{dice.uniform(44, 53):.1f}")
        (self.folder / "list.csv").write_text("\n".join(rows))
        self.readout("reading import --meter press", self.folder / "list.csv")
        self.readout("shifts --from 2026-01-05 --to 2026-01-12 --pdf", self.folder / "week.pdf")
        page = subprocess.check_output(["pdftoppm", "-png", "-r", "100", "-singlefile", self.folder / "week.pdf"])
        save_small(Image.open(io.BytesIO(page)), "shifts.png")

    def test_review(self) -> None:
        self.ingest([WATER[2]], folder="flat-12")
        tmux = ["tmux", "-u", "-f", "/dev/null", "-S", str(self.folder / "tmux")]
        review = ["env", "COLORTERM=truecolor", str(BINARY), "review", "--pictures", "blocks"]
        subprocess.run([*tmux, "new-session", "-d", "-x", "92", "-y", "24", *review], env=self.environment, check=True)
        self.addCleanup(subprocess.run, [*tmux, "kill-server"])

        def screen() -> str:
            return subprocess.check_output([*tmux, "capture-pane", "-e", "-p", "-N"], text=True)

        self.until("the keys", lambda: "quit" in screen())
        save_small(terminal.draw(screen()), "review.png")


if __name__ == "__main__":
    unittest.main()
