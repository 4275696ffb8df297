// swift-tools-version: 6.1
import PackageDescription

let package = Package(
    name: "readout",
    targets: [
        .target(name: "ReadoutCore"),
        .target(name: "Imaging", dependencies: ["ReadoutCore"]),
    ],
    cxxLanguageStandard: .cxx17
)
