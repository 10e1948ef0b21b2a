use std::{env, path::Path, process::Command};

use crate::calls::folder_of_3v3;

/// Builds and runs `caller.c`. Cargo leaves both libraries beside this test.
fn passes_with(library: &str, system_libraries: &[&str]) {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), folder_of_3v3());
    let program = folder.path().join("caller");
    let mut compiler = Command::new("cc");
    compiler.args(["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-o"]).arg(&program);
    compiler.arg("-I").arg(root.join("include")).arg(root.join("tests/caller.c"));
    compiler.arg(env::current_exe().unwrap().with_file_name(library)).args(system_libraries);
    assert!(compiler.status().expect("cc is the linker of Rust too").success());

    let output = Command::new(program).arg(folder.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(output.stdout, b"passed\n");
}

#[test]
fn it_links_the_shared_library() {
    passes_with(&format!("libmalom_capi{}", env::consts::DLL_SUFFIX), &[]);
}

#[test]
fn it_links_the_static_library_with_no_cpp_runtime() {
    passes_with("libmalom_capi.a", &["-lpthread", "-ldl", "-lm"]);
}
