// swift-tools-version: 6.1
import PackageDescription

/// Pixel loops are a hundred times slower unoptimised, which would make the tests crawl.
let alwaysOptimized: [SwiftSetting] = [.unsafeFlags(["-O"], .when(configuration: .debug))]

func linking(_ libraries: String...) -> [LinkerSetting] { libraries.map { .linkedLibrary($0) } }

let package = Package(
    name: "readout",
    targets: [
        .systemLibrary(name: "CJansson"),
        .target(name: "ReadoutCore", dependencies: ["CJansson"]),
        .target(
            name: "CCodecs", linkerSettings: linking("jpeg", "png16", "webp", "webpdemux", "tiff", "heif", "exif")),
        .target(name: "Imaging", dependencies: ["ReadoutCore", "CCodecs"], swiftSettings: alwaysOptimized),
    ],
    cxxLanguageStandard: .cxx17
)
