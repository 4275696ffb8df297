from harness import DESK, PHONE, WATER, PageTest


class MetersTest(PageTest):
    def setUp(self) -> None:
        super().setUp()
        self.teach("water")
        self.readout("meter add flat-12 --template water --serial W-2604815 --location Cellar")
        values = [398.2, 407.9, 416.3, 426.4, 437.7, 450.1, 460.8, 469.0, 475.6]
        rows = [f"flat-12,2025-{month:02}-01,{value}" for month, value in enumerate(values, start=4)]
        (self.folder / "past.csv").write_text("\n".join(["meter,taken_at,reading", *rows]))
        self.readout("reading import", self.folder / "past.csv")
        self.ingest([WATER[0], WATER[3]], folder="flat-12")

    def test_a_point_leads_to_its_photo_and_history(self) -> None:
        self.readout(f"accept {self.records()[-2]['id']} --note", "seen <on> site")
        self.open(DESK, "meters", theme="dark")
        self.see("483.507 m³")
        self.inspect("desk-meters")
        self.click("flat-12")
        self.find(".chart a[aria-label='May 2025: 8.400']")
        self.assertEqual((len(self.all(".chart circle.trusted")), len(self.all(".chart path.flagged"))), (10, 1))
        self.inspect("desk-meter")
        self.find(".chart a[aria-label*='483.507'] .trusted").click()
        self.see("seen <on> site")
        self.find(".photo img")
        self.inspect("desk-record")

    def test_downloads_are_what_the_commands_give(self) -> None:
        self.open(PHONE, "meters", language="cs")
        self.click("flat-12")
        self.find(".chart rect")
        self.inspect("phone-meter")
        self.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        for link, name, command in (
            ("Odečty", "water.csv", "export --meter flat-12 --stdout"),
            ("Spotřeba", "usage.csv", "usage --from 2025-04-01 --to 2026-02-01 --by month --interpolate"),
        ):
            self.click(link)
            self.until(name, (self.folder / name).exists)
            self.assertEqual((self.folder / name).read_text().strip(), self.readout(command + " --dialect spreadsheet"))
