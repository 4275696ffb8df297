import CChafa
import Imaging
import Platform

/// Turns pictures into what the terminal can show.
final class TerminalPainter {
    enum Method: String, CaseIterable {
        case kitty, iterm2, sixel, blocks, none
    }

    let method: Method
    private let terminal: OpaquePointer?

    /// Without a `method`, the best one that the environment promises.
    init(method chosen: Method?) {
        let detected = Self.describe(g_get_environ())
        func has(_ sequence: ChafaTermSeq) -> Bool { chafa_term_info_have_seq(detected, sequence) != 0 }
        let best: Method =
            has(CHAFA_TERM_SEQ_BEGIN_KITTY_IMMEDIATE_IMAGE_V1)
            ? .kitty
            : has(CHAFA_TERM_SEQ_BEGIN_ITERM2_IMAGE) ? .iterm2 : has(CHAFA_TERM_SEQ_BEGIN_SIXELS) ? .sixel : .blocks
        method = chosen ?? best
        terminal = detected
    }

    deinit { chafa_term_info_unref(terminal) }

    /// As large as fits, with the number of rows that it takes. The cursor ends anywhere.
    func paint(_ picture: Raster, within space: Screen.Size) -> (text: String, rows: Int) {
        var (columns, rows) = (Int32(space.columns), Int32(space.rows))
        let cellShape = Float(space.cell.width) / Float(space.cell.height)
        chafa_calc_canvas_geometry(Int32(picture.width), Int32(picture.height), &columns, &rows, cellShape, 1, 0)
        let configuration = configuration(columns: columns, rows: rows, cell: space.cell)
        let canvas = chafa_canvas_new(configuration)
        defer {
            chafa_canvas_unref(canvas)
            chafa_canvas_config_unref(configuration)
        }
        chafa_canvas_draw_all_pixels(
            canvas, CHAFA_PIXEL_RGB8, picture.pixels, Int32(picture.width), Int32(picture.height),
            Int32(picture.width * picture.channels))
        guard let text = g_string_free(chafa_canvas_print(canvas, terminal), 0) else { return ("", 0) }
        defer { g_free(text) }
        return (String(cString: text), Int(rows))
    }

    private static func describe(_ environment: UnsafeMutablePointer<UnsafeMutablePointer<gchar>?>?) -> OpaquePointer? {
        defer { g_strfreev(environment) }
        return chafa_term_db_detect(chafa_term_db_get_default(), environment)
    }

    private func configuration(columns: Int32, rows: Int32, cell: (width: Int, height: Int)) -> OpaquePointer? {
        let configuration = chafa_canvas_config_new()
        chafa_canvas_config_set_geometry(configuration, columns, rows)
        chafa_canvas_config_set_cell_geometry(configuration, Int32(cell.width), Int32(cell.height))
        chafa_canvas_config_set_pixel_mode(configuration, pixelMode)
        chafa_canvas_config_set_canvas_mode(configuration, method == .blocks ? colours : CHAFA_CANVAS_MODE_TRUECOLOR)
        // Every monospaced font has these.
        let symbols = chafa_symbol_map_new()
        defer { chafa_symbol_map_unref(symbols) }
        chafa_symbol_map_add_by_range(symbols, 0x2580, 0x259f)
        chafa_symbol_map_remove_by_range(symbols, 0x2591, 0x2593)
        chafa_symbol_map_add_by_tags(symbols, CHAFA_SYMBOL_TAG_SPACE)
        chafa_canvas_config_set_symbol_map(configuration, symbols)
        // A method that was asked for by name needs sequences that were not detected.
        let fallback = chafa_term_db_get_fallback_info(chafa_term_db_get_default())
        defer { chafa_term_info_unref(fallback) }
        if method != .blocks { chafa_term_info_supplement(terminal, fallback) }
        return configuration
    }

    private var pixelMode: ChafaPixelMode {
        switch method {
        case .kitty: CHAFA_PIXEL_MODE_KITTY
        case .iterm2: CHAFA_PIXEL_MODE_ITERM2
        case .sixel: CHAFA_PIXEL_MODE_SIXELS
        case .blocks, .none: CHAFA_PIXEL_MODE_SYMBOLS
        }
    }

    private var colours: ChafaCanvasMode {
        let modes = [
            (CHAFA_TERM_SEQ_SET_COLOR_FGBG_DIRECT, CHAFA_CANVAS_MODE_TRUECOLOR),
            (CHAFA_TERM_SEQ_SET_COLOR_FGBG_256, CHAFA_CANVAS_MODE_INDEXED_240),
            (CHAFA_TERM_SEQ_SET_COLOR_FGBG_16, CHAFA_CANVAS_MODE_INDEXED_16),
        ]
        return modes.first { Terminal.showsColour && chafa_term_info_have_seq(terminal, $0.0) != 0 }?.1
            ?? CHAFA_CANVAS_MODE_FGBG
    }
}
