//! With the feature `sectors`, compiles the C++ reader. With `bindgen`, also generates its bindings.

fn main() {
    println!("cargo::rerun-if-changed=cpp");
    println!("cargo::rerun-if-changed=wrapper.h");
    #[cfg(feature = "sectors")]
    compile_reader();
    #[cfg(feature = "bindgen")]
    generate_bindings();
}

#[cfg(feature = "sectors")]
fn compile_reader() {
    const UNITS: [&str; 7] = ["adaptor", "api", "hash", "probe", "sec_val", "sector", "symmetry"];
    let mut build = cc::Build::new();
    build
        .cpp(true)
        .std("c++17")
        .files(UNITS.map(|unit| format!("cpp/{unit}.cpp")))
        // The reader uses nothing of the C++ runtime, so its users need not ship one.
        .cpp_link_stdlib(None)
        // An engine's debug build should still have a fast probe.
        .opt_level(3);
    if build.get_compiler().is_like_msvc() {
        build.flag("/GR-").flag_if_supported("/constexpr:steps10000000");
    } else {
        build.flag("-fno-exceptions").flag("-fno-rtti").flag("-fvisibility=hidden");
    }
    // Flags for this code alone. CXXFLAGS would also reach libFuzzer, which must not be sanitized.
    println!("cargo::rerun-if-env-changed=MALOM_CXXFLAGS");
    build.flags(std::env::var("MALOM_CXXFLAGS").unwrap_or_default().split_whitespace());
    build.compile("malom_db_reader");
}

#[cfg(feature = "bindgen")]
fn generate_bindings() {
    let out_dir = std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    bindgen::builder()
        .header("wrapper.h")
        .clang_args(["-x", "c++", "-std=c++17"])
        .allowlist_item("(malom|MALOM)_.*")
        .rustified_enum("malom_status")
        .ctypes_prefix("libc")
        // The committed copy serves every target, and must not change with bindgen's version.
        .layout_tests(false)
        .disable_header_comment()
        .generate()
        .expect("bindgen needs libclang to read wrapper.h")
        .write_to_file(std::path::Path::new(&out_dir).join("bindings.rs"))
        .expect("OUT_DIR is writable");
}
