// swift-tools-version: 6.0
import PackageDescription

/// Pixel loops are a hundred times slower unoptimised, which would make the tests crawl.
let alwaysOptimized: [SwiftSetting] = [.unsafeFlags(["-O"], .when(configuration: .debug))]

/// The binary looks for ONNX Runtime in the clone that built it, and beside its installed place.
let onnxRuntimePlaces: LinkerSetting = .unsafeFlags(
    ["$ORIGIN/../../../.deps/lib", "$ORIGIN/../lib/readout"].flatMap { ["-Xlinker", "-rpath", "-Xlinker", $0] })

/// Named wherever they are imported: an incremental build misses changes in a module that is only reached indirectly.
let images: [Target.Dependency] = ["ReadoutCore", "Platform", "Imaging"]
let recognition: [Target.Dependency] = images + ["Inference", "Reading", "Locating", "Recognition"]
let foundations: [Target.Dependency] = ["Storage", "Documents"] + recognition

/// Our own few lines of C or C++ round a library.
func shim(_ name: String, uses shims: [Target.Dependency] = [], linking libraries: String...) -> Target {
    .target(
        name: name, dependencies: shims, path: "Sources/Shims/\(name)",
        cxxSettings: [.unsafeFlags(["-iwithsysroot", "/usr/include/opencv4"])],
        linkerSettings: libraries.map { .linkedLibrary($0) })
}

/// A library that Swift calls as it is.
func library(_ name: String, pkgConfig: String? = nil) -> Target {
    .systemLibrary(name: name, path: "Sources/Shims/\(name)", pkgConfig: pkgConfig)
}

/// Where Debian keeps the headers of Pango and of what it builds on.
let pangoHeaders =
    ["pango-1.0", "cairo", "harfbuzz", "glib-2.0"].map { "/usr/include/\($0)" }
    + ["x86_64", "aarch64"].map { "/usr/lib/\($0)-linux-gnu/glib-2.0/include" }

/// Files that are built into the binary, with `Shims/embed.h`.
func embedding(_ name: String) -> Target {
    .target(
        name: name, path: "Sources/Shims/\(name)",
        cSettings: [.unsafeFlags(["-I", Context.packageDirectory + "/Sources"])])
}

/// Each uses only those before it, which `tools/check-layers` enforces.
let layers: [Target] = [
    .target(name: "ReadoutCore", dependencies: ["CJansson", "CCSV", "CPatterns", "CPhrases"]),
    .target(
        name: "Platform",
        dependencies: ["ReadoutCore", "CSystem", "CToml", "CDownload", "CZones", "CMail", "CCollation"]),
    .target(
        name: "Imaging", dependencies: ["ReadoutCore", "CCodecs", "CVision", "CLeptonica", "CQRCode"],
        swiftSettings: alwaysOptimized),
    .target(
        name: "Inference", dependencies: images + ["COnnxRuntime", "CBuiltInModels", "CTesseract"],
        exclude: ["Models"], swiftSettings: alwaysOptimized),
    .target(name: "Reading", dependencies: images + ["Inference"], swiftSettings: alwaysOptimized),
    .target(name: "Locating", dependencies: images + ["Inference", "Reading"], swiftSettings: alwaysOptimized),
    .target(
        name: "Recognition", dependencies: images + ["Inference", "Reading", "Locating"],
        swiftSettings: alwaysOptimized),
    .target(name: "Storage", dependencies: ["ReadoutCore", "Platform", "CSQLite"]),
    .target(name: "Documents", dependencies: images + ["CZip", "CExpat", "CXlsxWriter", "CPDF"]),
    .target(name: "Operations", dependencies: foundations),
    .target(name: "Web", dependencies: ["Operations", "CHTTP", "CPage"] + recognition),
    .target(name: "Daemon", dependencies: ["Operations", "Web", "CSystemd", "CMosquitto"] + recognition),
    .executableTarget(
        name: "readout", dependencies: ["Daemon", "Operations", "Documents", "CChafa", "CKeyboard"] + recognition),
]

let shims: [Target] = [
    library("CChafa", pkgConfig: "chafa"),
    library("CCSV"),
    library("CExpat"),
    library("CJansson"),
    library("CMosquitto"),
    library("CPatterns"),
    library("CSQLite"),
    library("CSystemd"),
    library("CZip"),
    shim("CCodecs", uses: ["CLateBinding"], linking: "jpeg", "png16", "webp", "webpdemux", "tiff", "exif"),
    shim("CCollation", uses: ["CLateBinding"]),
    shim("CDownload", uses: ["CLateBinding"]),
    shim("CHTTP", uses: ["CLateBinding"]),
    shim("CKeyboard", linking: "edit"),
    shim("CLateBinding"),
    shim("CLeptonica", linking: "leptonica"),
    shim("CMail", uses: ["CLateBinding"]),
    shim("CQRCode", linking: "ZXing"),
    shim("CSystem", linking: "crypto"),
    shim("CTesseract", uses: ["CLateBinding"]),
    shim("CToml"),
    shim("CVision", linking: "opencv_core", "opencv_imgproc", "opencv_calib3d"),
    shim("CXlsxWriter", uses: ["CLateBinding"]),
    shim("CZones", linking: "cctz"),
    .target(
        name: "COnnxRuntime", dependencies: ["CLateBinding"], path: "Sources/Shims/COnnxRuntime",
        linkerSettings: [onnxRuntimePlaces]),
    .target(
        name: "CPDF", dependencies: ["CLateBinding"], path: "Sources/Shims/CPDF",
        cSettings: [.unsafeFlags(pangoHeaders.flatMap { ["-iwithsysroot", $0] })]),
    embedding("CBuiltInModels"),
    embedding("CPage"),
    embedding("CPhrases"),
]

let tests: [Target] = [
    .target(name: "Seeded", dependencies: ["ReadoutCore"], path: "Tests/Seeded"),
    .testTarget(name: "RuleTests", dependencies: ["ReadoutCore", "Platform", "Seeded"]),
    .testTarget(name: "RecognitionTests", dependencies: ["Seeded"] + recognition, exclude: ["Fixtures"]),
    .testTarget(
        name: "CommandTests", dependencies: ["readout", "Daemon", "Operations", "Web", "Seeded"] + foundations,
        exclude: ["Fixtures"]),
]

let package = Package(name: "readout", targets: layers + shims + tests, cxxLanguageStandard: .cxx17)
