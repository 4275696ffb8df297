import COnnxRuntime

/// The reports that ONNX Runtime sends to its makers unless it is told not to.
public enum Telemetry {
    /// Changes the environment, so call it before any thread starts.
    public static func turnOff() { network_turn_telemetry_off() }
}
