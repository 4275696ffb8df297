import FoundationEssentials
import Platform
import ReadoutCore
import Testing

/// `readout review` on a terminal. A template's `max` flags records whatever the models' confidences are.
@Suite struct ReviewScreenTests {
    @Test func oneKeyAcceptsRejectsOrSkips() throws {
        let site = try flaggedSite(.water1, .water2, .water3)
        let terminal = try site.review()
        let first = try terminal.expect("q quit")
        for text in ["1 of 3", "483.507 m3", "the value is outside the field's range", "serial W-2604815"] {
            #expect(first.contains(text))
        }
        #expect(try terminal.press("a").contains("483.507   2026-01-05 08:15:00   +2.455 in 7 days"))
        #expect(try terminal.press("r").contains("3 of 3"))
        #expect(try terminal.press("s").contains("That was the last record"))
        try terminal.type("q")
        try terminal.expect("1 record still flagged")
        #expect(try site.records().map(\.status) == ["reviewed", "rejected", "flagged"])
    }

    @Test(arguments: [("n", "40718263"), ("1", "cellar")])
    func oneKeyGivesAFoundReadingToAMeterAndAcceptsIt(key: String, meter: String) throws {
        let site = try Site()
        try site.run("meter add cellar")
        try site.ingest([("2026-01-05.jpg", Sample.untaughtGas.data)])
        let terminal = try site.review()
        #expect(try terminal.expect("q quit").contains("7352.418 m³"))
        #expect(try terminal.press(key).contains("That was the last record"))
        let record = try site.records()[0]
        #expect([record.status, record.text("meter"), record.reading] == ["reviewed", meter, "7352.418"])
    }

    @Test func doubtfulDigitsAreMarkedAndARunnerUpCanBePicked() throws {
        let site = try flaggedSite(.water1)
        let candidates = """
            [{"value":"483.507","confidence":0.6,"characterConfidences":[1,1,1,1,0.6,1,1]},
             {"value":"483.607","confidence":0.3,"characterConfidences":[1,1,1,1,0.3,1,1]}]
            """
        try tool(
            "sqlite3", site.home / "readout.db",
            input: """
                INSERT INTO readings SELECT NULL, record_id, version_id, read_at,
                    json_set(result, '$.fields[0].candidates', json('\(candidates)')), labels, provenance_id
                FROM readings
                """)
        let terminal = try site.review()
        let screen = try terminal.expect("q quit")
        #expect(screen.contains("Hreading   483.507"))
        #expect(screen.contains("H              ^  \u{1b}"))
        #expect(screen.contains("1 483.607   30% sure"))
        try terminal.press("1", until: "save it anyway")
        try terminal.press("y")
        let field = try site.records()[0].field("reading")
        #expect(field.text("value") == "483.607" && field.text("read_value") == "483.507")
    }

    @Test func aTypedValueIsQuestionedIfItBreaksTheFormatOrTheHistory() throws {
        let site = try Site(templates: ["water"], settings: "reading.minimum_confidence = 0")
        try site.ingest(samples: .water1, .water2, .water3)
        let terminal = try site.review("--boundary", "2026-01-13")
        #expect(try terminal.expect("q quit").contains("485.962"))
        for (typed, warning) in [
            ("48,5", "lower than at the trusted reading before"), ("485962", "is the point missing?"),
            ("489", "it contradicts 1 trusted reading"),
        ] {
            #expect(try terminal.press("e\(typed)\r", until: "save it anyway").contains(warning))
            try terminal.press("n")
        }
        #expect(try terminal.press("emuch\r").contains("is not a number"))
        #expect(try site.records().map(\.status) == ["accepted", "accepted", "accepted"])
        // The up arrow recalls the value, to change its last digit.
        #expect(try terminal.press("e\u{1b}[A\u{7f}3\r").contains("reading=485.963"))
        try terminal.press("u")
        #expect(try terminal.press("e486,1\r").contains("Saved"))
        #expect(try site.records()[1].reading == "486.100")
    }

    @Test func onlyDoubtfulFieldsAreAskedAboutAndEachAnswerIsKept() throws {
        let site = try Site(templates: ["panel"], settings: "reading.minimum_confidence = 0")
        try site.run("template edit panel --set good.max=5 --set temperature.max=5")
        try site.ingest(samples: .panel1)
        let terminal = try site.review()
        #expect(try terminal.expect("q quit").contains("Hgood      1296"))
        #expect(try terminal.press("a").contains("Htemperature  48.2"))
        try terminal.type("\u{3}")
        try terminal.expect("1 record still flagged")
        let again = try site.review()
        #expect(try again.expect("q quit").contains("Htemperature  48.2"))
        #expect(try again.press("\t").contains("Htotal     1317"))
        #expect(try again.press("a").contains("Htemperature  48.2"))
        try again.press("a")
        #expect(try site.records()[0].status == "reviewed")
    }

    @Test func undoingGoesBackStepByStepAndStaysInTheHistory() throws {
        let site = try flaggedSite(.water1, .water2)
        let before = try site.records().map(\.text)
        let terminal = try site.review()
        try terminal.expect("q quit")
        for key in ["a", "r", "u"] { try terminal.press(key) }
        #expect(try site.records().map(\.status) == ["reviewed", "flagged"])
        #expect(try terminal.press("u").contains("1 of 2"))
        #expect(try site.records().map(\.text) == before)
        #expect(
            try site.json("show \(site.records()[0].id)")[0].list("decisions").texts("action") == ["accept", "undo"])
    }

    @Test func aMeterIsPickedOrRegistered() throws {
        let site = try Site(templates: ["water"], settings: "reading.minimum_confidence = 0")
        try site.run("meter add attic --template water --serial W-9999999")
        try site.run("meter add cellar --template water --serial W-2604816 --location Cellar")
        try site.ingest(samples: .water1, .water2)
        let terminal = try site.review()
        #expect(try terminal.expect("q quit").contains("1 cellar   Cellar   serial W-2604816"))
        #expect(try terminal.press("a").contains("Name its meter first"))
        try terminal.press("1")
        // The second photo has the same serial, and follows on from the first.
        #expect(try site.records().texts("meter") == ["cellar", "cellar"])
        try terminal.press("u")
        #expect(try site.records().texts("meter") == [nil, nil])
        try terminal.press("mkůlna\r", until: "register it")
        try terminal.press("y")
        #expect(try site.records().texts("meter") == ["kůlna", "kůlna"])
    }

    @Test func aPhotoThatMatchedNothingGetsATemplateAndValues() throws {
        let site = try Site(templates: ["power"])
        try site.ingest([("IMG_20260102_080000.jpg", Sample.scrap(1))])
        let terminal = try site.review()
        #expect(try terminal.expect("q quit").contains("the photo matches no known device"))
        try terminal.press("epower\r20400,5\r")
        #expect(try site.records()[0].reading == "20400.5")
    }

    @Test func enterGivesTheLikeliestAnswerAndRareKeysAreNamedOnRequest() throws {
        let site = try flaggedSite(.water1, .water2)
        let terminal = try site.review()
        let first = try terminal.expect("q quit")
        #expect(first.contains("Does the photo show 483.507?") && first.contains("Enter accept"))
        #expect(!first.contains("t time"))
        #expect(try terminal.press("?").contains("t time"))
        #expect(try terminal.press("\r").contains("right: record 1 of 2026-01-05"))
        #expect(try site.records().map(\.status) == ["reviewed", "flagged"])
    }

    @Test func anotherSerialIsASlipInTheListOrANewDevice() throws {
        let site = try Site()
        try site.run("meter import", site.file("m.csv", "id,serial\nslip,40718268\nnew,55500011\n"))
        try site.importReadings(of: "new", "2026-01-01,900")
        try site.ingest([
            ("slip/2026-01-05.jpg", Sample.untaughtGas.data),
            ("new/2026-02-01.jpg", Sample.fixture("gas-barcode").data),
        ])
        let terminal = try site.review()
        #expect(try terminal.expect("q quit").contains("Enter correct the listed serial"))
        #expect(try terminal.press("\r").contains("Enter the device was replaced"))
        #expect(try terminal.press("\r2026-01-10\r910\r200\r").contains("That was the last record"))
        #expect(try site.json("meter list").texts("serial") == ["40718264", "40718263"])
        #expect(
            try site.doubts() == []
                && site.usage("2026-01-01", "2026-02-01", "--meter new").texts("usage") == ["24.670"])
    }

    @Test func aRunFromOneCameraIsSettledTogether() throws {
        let site = try flaggedSite(.water1, .water2)
        try site.ingest([("other-camera/IMG_20260119_081500.jpg", Sample.water3.bytes)])
        let terminal = try site.review()
        #expect(try terminal.expect("q quit").contains("g group of 2 alike"))
        let page = try terminal.press("g", until: "Esc go back")
        #expect(page.contains("483.507") && page.contains("485.962") && !page.contains("488.340"))
        #expect(try terminal.press("a").contains("3 of 3"))
        #expect(try site.records().map(\.status) == ["reviewed", "reviewed", "flagged"])
        try terminal.press("u")
        #expect(try site.records("--flagged").count == 3)
    }

    @Test func twoPeopleNeverOverwriteEachOther() throws {
        let site = try flaggedSite(.water1)
        let id = try site.records()[0].id
        let terminal = try site.review()
        try terminal.expect("q quit")
        site.environment["SUDO_USER"] = "colleague"
        try site.run("correct \(id) reading=399")
        let warned = try terminal.press("r")
        #expect(warned.contains("correct by colleague") && warned.contains("399.000"))
        #expect(try site.records()[0].status == "reviewed")
        try terminal.press("r")
        try site.run("accept \(id)")
        #expect(try terminal.press("u").contains("accept by colleague"))
        #expect(try site.records()[0].status == "reviewed")
    }

    @Test(arguments: ["a\u{3}", "ae48\u{3}", "aq"])
    func leavingLosesNoDecisionAndRestoresTheTerminal(keys: String) throws {
        let site = try flaggedSite(.water1, .water2)
        let terminal = try site.shell(
            #"before=$(stty -g); "$0" review; [ "$before" = "$(stty -g)" ]; echo "same: $?.""#)
        try terminal.expect("q quit")
        #expect(try terminal.press(keys, until: "same: ").contains("\u{1b}[?25h\u{1b}[?1049l"))
        #expect(try terminal.expect(".") == "0.")
        #expect(try site.records().map(\.status) == ["reviewed", "flagged"])
    }

    @Test func aFatalSignalRestoresTheTerminal() throws {
        let site = try flaggedSite(.water1)
        let terminal = try site.shell(
            #"before=$(stty -g); sh -c 'echo "$$."; exec "$0" review' "$0"; [ "$before" = "$(stty -g)" ]; echo "same: $?.""#
        )
        let pid = try terminal.expect(".").dropLast()
        try terminal.expect("q quit")
        try tool("sh", "-c", "kill \(pid)")
        #expect(try terminal.expect("same: ").contains("\u{1b}[?1049l"))
        #expect(try terminal.expect(".") == "0.")
    }

    @Test func anArrowKeyIsNoCommand() throws {
        let site = try flaggedSite(.water1)
        let terminal = try site.review()
        try terminal.expect("q quit")
        // Shift and up, as rxvt sends it.
        try terminal.press("\u{1b}[aq", until: "1 record still flagged")
        #expect(try site.records()[0].status == "flagged")
    }

    @Test func picturesUseTheBestMeansThatTheTerminalHas() throws {
        let site = try flaggedSite(.water1)
        let (kitty, iterm, sixel, colour) = ("\u{1b}_G", "\u{1b}]1337;File=", "\u{1b}P", ";48;2;")
        for (variable, options, expected) in [
            ("TERM=xterm-kitty", "", kitty), ("LC_TERMINAL=iTerm2", "", iterm), ("TERM=mlterm", "", sixel),
            ("COLORTERM=truecolor", "", colour), ("TERM=xterm", "--pictures kitty", kitty),
            ("TERM=xterm", "--pictures iterm2", iterm), ("TERM=xterm", "--pictures sixel", sixel),
            ("TERM=xterm-kitty", "--pictures none", nil), ("NO_COLOR=1", "", nil),
        ] {
            let screen = try site.shell(#"NO_COLOR= \#(variable) exec "$0" review \#(options)"#).expect("quit")
            #expect(
                [kitty, iterm, sixel, colour].filter(screen.contains) == [expected].compactMap { $0 },
                "\(variable) \(options)")
        }
        let terminal = try site.review()
        let closeUp = try terminal.expect("q quit")
        let whole = try terminal.press("p")
        func rows(_ screen: String) -> Int { screen.lines.count { $0.contains("▄") || $0.contains("█") } }
        #expect(rows(closeUp) >= 6 && rows(whole) > 2 * rows(closeUp))
    }

    @Test func aConfirmedPhotoThatAlignedPoorlyBecomesAReference() throws {
        let site = try Site(settings: "reading.minimum_confidence = 0")
        let original = Sample.template("water")
        try original.copy(to: site.folder / "template.json")
        // The reference shows a sticker that has since come off.
        try tool(
            "convert", original.parent / "reference.jpg", "-tile", "pattern:bricks", "-draw",
            "rectangle 300,400 760,640", site.folder / "reference.jpg")
        try site.run("template import template.json")
        try site.run("template edit water --set reading.max=400")
        try site.ingest(samples: .water1)
        let terminal = try site.review()
        try terminal.expect("q quit")
        try terminal.press("a", until: "add it")
        #expect(try terminal.press("y").contains("water now has 2 references"))
        try site.ingest(samples: .water2)
        let next = try site.review()
        #expect(try next.expect("q quit").contains("485.962"))
        #expect(try next.press("a").contains("That was the last record"))
    }

    @Test func pipedAnswersAreQuestionedToo() throws {
        let site = try flaggedSite(.water1)
        #expect(try site.run("review", input: "c\n500\nn\nq\n").contains("outside the field's range"))
        #expect(try site.records()[0].reading == "483.507")
        try site.run("review", input: "c\n500\ny\n")
        #expect(try site.records()[0].reading == "500.000")
    }

    private func flaggedSite(_ samples: Sample...) throws -> Site {
        let site = try Site(templates: ["water"], settings: "reading.minimum_confidence = 0")
        try site.run("template edit water --set reading.max=400")
        try site.ingest(samples.map { (FilePath($0.rawValue), try $0.bytes) })
        return site
    }
}

extension Site {
    fileprivate func review(_ options: String...) throws -> PseudoTerminal {
        try shell(#"exec "$0" review "# + options.joined(separator: " "))
    }

    /// `$0` is readout. Without colour, the words on the screen follow each other as they read.
    fileprivate func shell(_ script: String) throws -> PseudoTerminal {
        try PseudoTerminal(
            ["sh", "-c", FilePath(script), Self.binary], environment: environment.merging(["NO_COLOR": "1"]) { $1 })
    }
}

extension PseudoTerminal {
    @discardableResult
    fileprivate func press(_ keys: String, until text: String = "q quit") throws -> String {
        try type(keys)
        return try expect(text)
    }
}
