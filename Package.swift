// swift-tools-version: 6.1
import PackageDescription

/// Pixel loops are a hundred times slower unoptimised, which would make the tests crawl.
let alwaysOptimized: [SwiftSetting] = [.unsafeFlags(["-O"], .when(configuration: .debug))]

func linking(_ libraries: String...) -> [LinkerSetting] { libraries.map { .linkedLibrary($0) } }

/// The binary looks for ONNX Runtime in the clone that built it, and beside its installed place.
let onnxRuntimePlaces: LinkerSetting = .unsafeFlags(
    ["$ORIGIN/../../../.deps/lib", "$ORIGIN/../lib/readout"].flatMap { ["-Xlinker", "-rpath", "-Xlinker", $0] })

/// Named wherever they are imported: an incremental build misses changes in a module that is only reached indirectly.
let images: [Target.Dependency] = ["ReadoutCore", "Platform", "Imaging"]
let recognition: [Target.Dependency] = images + ["Inference", "Reading", "Locating", "Recognition"]
let foundations: [Target.Dependency] = ["Storage"] + recognition

let package = Package(
    name: "readout",
    targets: [
        .systemLibrary(name: "CJansson"),
        .systemLibrary(name: "CCSV"),
        .target(name: "ReadoutCore", dependencies: ["CJansson", "CCSV", "CPatterns"]),
        .target(name: "CLateBinding"),
        .target(
            name: "CCodecs", dependencies: ["CLateBinding"],
            linkerSettings: linking("jpeg", "png16", "webp", "webpdemux", "tiff", "exif")),
        .target(
            name: "CVision", cxxSettings: [.unsafeFlags(["-isystem", "/usr/include/opencv4"])],
            linkerSettings: linking("opencv_core", "opencv_imgproc", "opencv_features2d", "opencv_calib3d")),
        .target(name: "CLeptonica", linkerSettings: linking("lept")),
        .target(name: "CQRCode", linkerSettings: linking("ZXing")),
        .target(
            name: "Imaging", dependencies: ["ReadoutCore", "CCodecs", "CVision", "CLeptonica", "CQRCode"],
            swiftSettings: alwaysOptimized),
        .target(name: "COnnxRuntime", dependencies: ["CLateBinding"], linkerSettings: [onnxRuntimePlaces]),
        .target(name: "CBuiltInModels", cSettings: [.unsafeFlags(["-std=c23"])]),
        .target(name: "CTesseract", dependencies: ["CLateBinding"]),
        .systemLibrary(name: "CPatterns"),
        .target(
            name: "Inference", dependencies: images + ["COnnxRuntime", "CBuiltInModels", "CTesseract"],
            exclude: ["Models"], swiftSettings: alwaysOptimized),
        .target(name: "Reading", dependencies: images + ["Inference"], swiftSettings: alwaysOptimized),
        .target(name: "Locating", dependencies: images + ["Inference", "Reading"], swiftSettings: alwaysOptimized),
        .target(
            name: "Recognition", dependencies: images + ["Inference", "Reading", "Locating"],
            swiftSettings: alwaysOptimized),
        .target(name: "CSystem", linkerSettings: linking("crypto")),
        .target(name: "CToml"),
        .target(name: "CDownload", dependencies: ["CLateBinding"]),
        .target(name: "Platform", dependencies: ["ReadoutCore", "CSystem", "CToml", "CDownload"]),
        .systemLibrary(name: "CSQLite"),
        .target(name: "Storage", dependencies: ["ReadoutCore", "Platform", "CSQLite"]),
        .target(name: "Operations", dependencies: foundations),
        .systemLibrary(name: "CSystemd"),
        .systemLibrary(name: "CMosquitto"),
        .target(name: "CHTTP", dependencies: ["CLateBinding"]),
        .target(name: "CPage", exclude: ["files"], cSettings: [.unsafeFlags(["-std=c23"])]),
        .target(name: "Web", dependencies: ["Operations", "CHTTP", "CPage"] + recognition),
        .target(name: "Daemon", dependencies: ["Operations", "Web", "CSystemd", "CMosquitto"] + recognition),
        .systemLibrary(name: "CChafa", pkgConfig: "chafa"),
        .target(name: "CKeyboard", linkerSettings: linking("edit")),
        .executableTarget(
            name: "readout", dependencies: ["Daemon", "Operations", "CChafa", "CKeyboard"] + recognition),
        .testTarget(name: "RecognitionTests", dependencies: ["Seeded"] + recognition, exclude: ["Fixtures"]),
        .target(name: "Seeded", path: "Tests/Seeded"),
        .testTarget(name: "RuleTests", dependencies: ["ReadoutCore", "Seeded"]),
        .testTarget(
            name: "CommandTests", dependencies: ["readout", "Daemon", "Operations", "Web", "Seeded"] + foundations,
            exclude: ["Fixtures"]),
    ],
    cxxLanguageStandard: .cxx17
)
