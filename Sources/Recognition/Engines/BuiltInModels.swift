import CBuiltInModels
import Imaging
import ReadoutCore

/// readout's own networks, each loaded when first used. `tools/training` defines their inputs and outputs.
enum BuiltInModels {
    static let drums = Result { try load(built_in_drums()) }
    static let pointer = Result { try load(built_in_pointer()) }
    static let kind = Result { try load(built_in_kind()) }
    static let segments = Result { try LineModel(load(built_in_segments()), height: 64, stretch: 1) }
    static let print = Result { try LineModel(load(built_in_print()), height: 48, stretch: 1.15) }

    private static func load(_ model: BuiltInModel) throws -> Network {
        try Network(model: UnsafeRawBufferPointer(start: model.bytes, count: model.length))
    }
}
