import Glibc

/// The libraries that are loaded when first needed.
public enum SharedLibrary {
    /// `name` is such as libheif.so.1.
    public static func canBeLoaded(_ name: String) -> Bool { dlopen(name, RTLD_LAZY) != nil }
}
