import shutil
from datetime import UTC, datetime
from pathlib import Path

from harness import DESK, PHONE, WATER, PageTest
from selenium.webdriver.common.keys import Keys


class RoundTest(PageTest):
    def setUp(self) -> None:
        super().setUp()
        self.teach("water")
        self.readout("meter add flat-12 --template water --serial W-2604815 --location Cellar --schedule daily")
        self.readout(
            "meter add flat-14 --template water --serial W-7100392 --schedule daily --location", "<b>Attic</b>"
        )

    def test_signing_in_and_being_signed_out(self) -> None:
        self.open(PHONE)
        self.find("input").send_keys("wrong", Keys.ENTER)
        self.see("The token is unknown or revoked")
        self.inspect("phone-sign-in")
        self.find("input").send_keys(self.readout("token add porter --upload-only"), Keys.ENTER)
        self.see("0 of 2 done")
        self.assertEqual(self.all("nav a"), [])
        self.assertEqual(self.browser.execute_script("return document.cookie"), "")
        self.click("Sign out")
        self.find(".sign-in")
        self.browser.refresh()
        self.find(".sign-in input").send_keys(self.readout("token add guest"), Keys.ENTER)
        self.see("0 of 2 done")
        self.readout("token revoke guest")
        self.click("Meters")
        self.see("The token is unknown or revoked")

    def test_a_photo_shows_its_value_or_why_to_take_it_again(self) -> None:
        self.open(PHONE, "round")
        self.see("0 of 2 done")
        self.assertIn("<b>Attic</b>", self.text())
        self.send("Choose photos: flat-12", WATER[3])
        self.see("Take it again")
        self.see("The value is too blurred")
        self.inspect("phone-retake")
        self.send("Take photo: flat-12", Path(shutil.copy(WATER[2], self.folder / "image.jpg")))
        self.see("488.340 m³")
        self.see("1 of 2 done")
        self.inspect("phone-round")
        self.send("Choose photos: flat-14", WATER[0])
        self.see("Is it the right meter?")
        self.send("Choose photos: flat-14", self.home / "readout.toml")
        self.see("this is not an image")
        self.click("Discard")
        self.until("it gone", lambda: "not an image" not in self.text())
        self.assertEqual([record["meter"] for record in self.records()], [None, "flat-12", "flat-12"])

    def test_photos_wait_without_signal_and_keep_their_meter_and_time(self) -> None:
        self.open(PHONE, "round", language="cs", theme="dark")
        self.see("Hotovo 0 z 2")
        self.set_offline(True)
        before = datetime.now(UTC).replace(microsecond=0)
        self.send("Vyfotit: flat-12", Path(shutil.copy(WATER[2], self.folder / "image.jpg")))
        self.see("Na odeslání čeká 1 záznam")
        after = datetime.now(UTC)
        self.click("Měřidla")
        self.see("Server není dostupný")
        self.click("Obchůzka")
        self.see("flat-14")
        self.inspect("phone-offline")
        self.assertEqual(self.records(), [])
        self.set_offline(False)
        self.see("488,340 m³")
        [record] = self.records()
        self.assertIn("folder", record["identified_by"])
        self.assertEqual(record["time_source"], "file-name")
        self.assertTrue(before <= datetime.fromisoformat(record["taken_at"]) <= after)

    def test_plain_http_says_what_it_cannot_do(self) -> None:
        self.open(PHONE, "round")
        self.see("0 of 2 done")
        self.assertNotIn("Without HTTPS", self.text())
        self.browser.get(self.address.replace("127.0.0.1", "meters.test") + f"#token={self.readout('token add Petr')}")
        self.click("Round")
        self.see("Without HTTPS, this page cannot be installed")

    def test_long_lists_draw_a_part_and_find_the_rest(self) -> None:
        rows = [f"m{number},Stairs {number % 20},Tenant {number}" for number in range(2000)]
        (self.folder / "list.csv").write_text("\n".join(["id,location,account", *rows]))
        self.readout("meter import", self.folder / "list.csv")
        self.open(DESK, "round")
        for place in ("Round", "Meters"):
            self.click(place)
            self.see("Show more (1902)")
            self.assertEqual(len(self.all(".list > li")), 100)
            self.find("input[type=search]").send_keys("tenant 1999")
            self.see("m1999")
