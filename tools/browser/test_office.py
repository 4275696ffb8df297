"""A quarter from an empty home to the statements, with no command but the first token's."""

import json
import subprocess
from pathlib import Path

from harness import DESK, PROJECT, WATER, PageTest, WebKitTest

WORKBOOKS = PROJECT / "Tests/CommandTests/Fixtures/workbooks.py"
METERS = """Mill Lane

Flat|Tenant|Meter|Type|Serial no.|Room|Last reading|Read on|Tariff|Above
g:12|Novak <b>|flat-12|Cold water|W-2604815|Cellar|n:470.34|d:2025-10-01|cold|main
g:14|Weber|flat-14|Cold water|W-7100392|Cellar|n:100|d:2025-10-01|cold|main
||main|Cold water||Street|n:1000|d:2025-10-01|cold|
"""
QUARTER = "billing/2025-10-01_2026-01-01"
# Keeps what the page would save, since WebKit's driver has no folder for downloads.
CATCH_DOWNLOADS = """
window.saved = [];
const create = URL.createObjectURL;
URL.createObjectURL = (file) => (window.saved.push(`${file.name} ${file.type}`), create(file));
HTMLAnchorElement.prototype.click = () => null;
"""


class OfficeTest(PageTest):
    def choose_file(self, path: Path) -> None:
        self.find("input[type=file]").send_keys(str(path))

    def import_meters(self) -> None:
        path = self.folder / "meters.xlsx"
        subprocess.run(["/usr/bin/python3", WORKBOOKS, "write", path], input=METERS, text=True, check=True)
        self.click("Open")
        self.see("Choose a file")
        self.choose_file(path)
        self.see("3 new, 0 changed")
        self.find("//label[span = 'Above']//option[@value = 'parent']").click()
        self.see("Main meter: main")
        self.assertEqual(self.readout("meter list --json"), "")
        self.inspect_both_sizes("import")
        self.click("Import it")
        self.click("Look at them")
        self.see("470.34 m³")
        self.inspect_both_sizes("meters")

    def enter_prices(self) -> None:
        self.go("tariffs", "no prices yet: cold")
        self.click("Add a price")
        self.fill(item="Water", price="two")
        self.click("Save")
        self.see("“two” is not a number")
        self.inspect_both_sizes("price")
        self.submit(price="2.50", tax="10")
        self.click("Add an item")
        self.submit(item="Standing charge", price="4", per="month")
        self.click("Edit: Standing charge")
        self.submit(price="3")
        self.see("Standing charge: 3 / month")
        self.inspect_both_sizes("tariffs")
        self.go("sender", "Your name and address")
        self.click("Edit")
        self.submit(sender="Mill Lane Housing\nLeeds", currency="EUR")
        self.see("Mill Lane Housing")
        self.inspect_both_sizes("sender")

    def read_meters(self) -> None:
        self.go("round", "0 of 3 done")
        self.send("Choose photos: flat-12", WATER[0])
        self.see("483.507 m³")
        self.go("meters", "Street")
        self.click("main")
        self.click("Type a value")
        self.submit(**{"value:reading": "1025", "day": "2026-01-02"})
        self.find(".chart a[aria-label*='1025']")
        self.click("Edit")
        self.submit(share="use")
        self.go("meters", "Street")
        self.click("flat-14")
        self.click("Type a value")
        self.submit(**{"value:reading": "91", "day": "2025-07-01"})
        self.find(".chart a[aria-label*=': 91']")
        self.click("Change the tenant")
        self.submit(**{"account": "Young", "from": "2025-12-01"})
        self.see("Young")

    def test_a_quarter(self) -> None:
        self.open(DESK, "overview")
        self.see("How to begin")
        self.inspect_both_sizes("empty")
        self.import_meters()
        self.enter_prices()
        self.read_meters()

        self.go(QUARTER, "flat-14: It has no trusted reading for")
        self.inspect_both_sizes("incomplete")
        self.click("Estimate missed meters")
        self.submit()
        self.see("1 meter was estimated")
        self.submit()
        self.see("Difference 2.833")
        self.see("49.84")
        self.click("Close the period")
        self.submit()
        self.see("Closed periods")
        self.browser.execute_script(CATCH_DOWNLOADS)
        for control in ("PDF: Weber", "Download all PDFs", "Workbook"):
            self.click(control)
        self.until("three files", lambda: len(self.browser.execute_script("return saved")) == 3)
        self.assertEqual(
            sorted(name.split()[0] for name in self.browser.execute_script("return saved")),
            [
                f"{name}_2025-10-01_2025-12-31.{kind}"
                for name, kind in (("Weber", "pdf"), ("statements", "xlsx"), ("statements", "zip"))
            ],
        )
        self.inspect_both_sizes("billing")
        statement = json.loads(self.readout("statement --from 2025-10-01 --to 2026-01-01 --json").splitlines()[0])
        self.assertEqual((statement["total"], statement["currency"], statement["closed"]), ("49.84", "EUR", True))

        self.go("meters/meter-2", "Young")
        self.find(".chart .estimated")
        self.assertEqual(len(self.all(".chart .event")), 2)
        self.inspect_both_sizes("meter")
        self.go("overview", "Closed up to")
        self.inspect_both_sizes("overview")
        self.go("round", "483.507")
        self.inspect_both_sizes("round")
        self.be_the_tenant()

    def be_the_tenant(self) -> None:
        self.go("accounts", "Weber")
        self.inspect_both_sizes("accounts")
        self.click("Link: Novak <b>")
        self.submit()
        self.find(".qr")
        self.inspect_both_sizes("code")
        link = self.find("dialog input").get_attribute("value") or ""
        self.submit()
        self.go("access", "One tenant’s meters and statements")
        self.inspect_both_sizes("access")
        self.browser.get(self.address + link[link.index("#") :])
        self.see("49.84")
        self.send("Choose photos: flat-12", WATER[1])
        self.see("485.962 m³")
        self.inspect_both_sizes("tenant")
        everything = self.text() + self.browser.execute_script("return JSON.stringify(localStorage)")
        self.assertEqual([word for word in ("Weber", "Young", "flat-14") if word in everything], [])

    def test_meters_are_added_replaced_and_retired(self) -> None:
        self.open(DESK, "meters")
        self.click("Add a meter")
        self.inspect_both_sizes("meter-form")
        self.submit(id="gas/1", medium="gas", account="Novak")
        self.click("Replace the device")
        self.submit(**{"closing:reading": "20", "opening:reading": "0", "serial": "G-2", "time": "2026-02-01T10:00"})
        self.see("G-2")
        self.find(".chart .event")
        self.click("Retire it")
        self.submit(retired_on="2026-03-01")
        self.see("Put it back in service")
        meter = json.loads(self.readout("meter show gas/1 --json"))
        self.assertEqual((meter["retired_on"], len(meter["devices"])), ("2026-03-01", 2))

    def test_a_value_is_confirmed_or_corrected_at_the_meter(self) -> None:
        self.readout("meter add a --medium water --max-per-day 1")
        self.readout("reading add a 100 --time 2026-01-01")
        self.open(DESK, "round")
        self.click("More: a")
        self.click("Type a value")
        self.submit(**{"value:reading": "1050000"})
        self.see("The counter rose much more than usual")
        self.browser.refresh()
        self.see("In doubt")
        self.inspect_both_sizes("in-doubt")
        self.click("Correct it")
        self.find("form input").clear()
        self.find("form input").send_keys("105")
        self.click("Save")
        self.see("105 m³")
        self.until("it done", lambda: self.all(".stop[data-progress=done]"))

    def test_a_file_that_needs_a_choice_says_which(self) -> None:
        path = self.folder / "list.csv"
        path.write_bytes("Zähler;Mieter\n1;Bäckerei\n".encode("cp1252"))
        self.open(DESK, "import")
        self.choose_file(path)
        self.see("Choose its encoding")
        self.find("option[value=windows-1252]").click()
        self.see("Say what their headings are")
        self.find("//label[contains(., 'The heading for')]/input").send_keys("Zähler\t")
        self.see("Mieter: Bäckerei")

    def test_an_alarm_is_shown_until_it_is_acknowledged(self) -> None:
        self.teach("panel")
        self.readout("template edit panel --set temperature.alarm_max=90")
        self.readout("meter add press --template panel")
        self.readout("reading add press temperature=97.5")
        self.open(DESK, "overview")
        self.see("press: alarm for temperature")
        self.inspect_both_sizes("alarm")
        self.click("Acknowledge")
        self.until("it gone", lambda: "alarm for" not in self.text())
        self.assertEqual(self.readout("due --json"), "")

    def test_the_preview_shows_what_closed_statements_would_cost(self) -> None:
        path = self.folder / "prices.csv"
        path.write_text("Tariff,Item,From,Price,Per\ncold,Water,2025-01-01,2,m3\n")
        self.readout("tariff import", path)
        self.readout("meter add a --medium water --account Ann --tariff cold")
        self.readout("reading add a 100 --time 2025-01-01")
        self.readout("reading add a 130 --time 2025-04-01")
        self.readout("period close --from 2025-01-01 --to 2025-04-01")
        path.write_text(path.read_text().replace(",2,", ",3,"))
        self.open(DESK, "import/tariffs")
        self.choose_file(path)
        self.see("60.00 → 90.00")
        self.inspect_both_sizes("import-billed")

    def test_a_column_about_money_is_taken_or_left_out_by_choice(self) -> None:
        path = self.folder / "prices.csv"
        path.write_text("Tariff,Item,Price,Per,Levy,Gross price\ncold,Water,2,m3,10%,2.20\n")
        self.open(DESK, "import/tariffs")
        self.choose_file(path)
        self.see("The column “Levy” may matter for the bills")
        self.inspect_both_sizes("import-unclear")
        self.find("//label[span = 'Levy']//option[@value = 'tax']").click()
        self.until("one doubt less", lambda: "Gross price”" in self.text() and "“Levy”" not in self.text())
        self.find("//label[span = 'Gross price']//option[@value = 'left out']").click()
        self.see("Tax: 10%")


class CzechImportTest(PageTest):
    def test_a_refused_import_and_its_warnings_are_all_in_czech(self) -> None:
        path = self.folder / "byty.csv"
        path.write_text("Byt;Plocha;Počet osob\n1;-5;2\n2;40;hodně\n3;50;1;navíc\n")
        self.open(DESK, "import/flats", language="cs")
        self.find("input[type=file]").send_keys(str(path))
        self.see("Soubor takto nelze importovat.")
        self.assertEqual(
            [line.text for line in self.all(".note.bad li")],
            [
                "Řádek 2: Plocha: musí být 0 nebo více, nejvýše s 9 číslicemi před čárkou a 4 za ní",
                "Řádek 3: Počet osob: „hodně“ není celé číslo od 0 do 9999",
                "Řádek 4: „navíc“ je ve sloupci 4, který nemá nadpis",
            ],
        )
        self.inspect("desk-refused-import")
        path.write_text("Byt;Plocha\n1;50\nCelkem;50\n")
        self.find("input[type=file]").send_keys(str(path))
        self.see("Vynechány jako mezititulky nebo součty: řádek 3 „Celkem“")


class OfficeInWebKit(WebKitTest, OfficeTest):
    pass
