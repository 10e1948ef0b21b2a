//! `malom solve` and `malom generate` where the system lacks something, or tells of too little room.

use std::{fs, os::unix::process::CommandExt, path::Path, process::Command, process::Stdio};

use malom_testkit::Folder;

use crate::{Run, finish, malom, run};

/// Runs the command with each of these system calls failing, with that error number.
#[allow(unsafe_code)]
fn run_without(failing: &[(libc::c_long, i32)], arguments: &[&str]) -> Run {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
    let step = |code: u32, skip_unless, k| libc::sock_filter {
        code: code as u16,
        jt: 0,
        jf: skip_unless,
        k,
    };
    let mut filter = vec![step(BPF_LD | BPF_W | BPF_ABS, 0, 0)];
    for &(call, error) in failing {
        filter.push(step(BPF_JMP | BPF_JEQ, 1, call as u32));
        filter.push(step(BPF_RET, 0, libc::SECCOMP_RET_ERRNO | error as u32));
    }
    filter.push(step(BPF_RET, 0, libc::SECCOMP_RET_ALLOW));
    let install = move || {
        let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
        // SAFETY: the program outlives the call, and has that length.
        let failed = unsafe {
            libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1_u64, 0_u64, 0_u64, 0_u64) != 0
                || libc::prctl(libc::PR_SET_SECCOMP, u64::from(libc::SECCOMP_MODE_FILTER), &program)
                    != 0
        };
        if failed { Err(std::io::Error::last_os_error()) } else { Ok(()) }
    };
    let mut command = malom(arguments);
    // SAFETY: it makes two system calls, and neither allocates nor takes a lock.
    finish(unsafe { command.pre_exec(install) }.spawn().unwrap(), "")
}

fn files(folder: &Path) -> Vec<(std::ffi::OsString, Vec<u8>)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut files =
        Vec::from_iter(entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())));
    files.sort();
    files
}

#[test]
fn a_disk_with_no_locks_and_no_links_gets_the_same_files() {
    let lacking = [
        (libc::SYS_flock, libc::EOPNOTSUPP),
        (libc::SYS_renameat2, libc::EINVAL),
        (libc::SYS_linkat, libc::EPERM),
    ];
    for command in ["solve", "generate"] {
        let [plain, poor] = [Folder::empty(), Folder::empty()];
        run(&[command, "3v3", "--out", plain.path().to_str().unwrap()], "").says("wrote");
        let done = run_without(&lacking, &[command, "3v3", "--out", poor.path().to_str().unwrap()]);
        // A slow machine also reports its progress.
        let complaints =
            Vec::from_iter(done.stderr.lines().filter(|line| !line.ends_with(" left")));
        assert_eq!((done.status, complaints), (0, vec![]));
        assert!(files(poor.path()) == files(plain.path()));
    }
}

#[test]
fn a_complete_folder_need_not_be_writable() {
    let folder = Folder::empty();
    let out = folder.path().to_str().unwrap();
    run(&["solve", "3v3", "--out", out], "").says("wrote");
    // Permissions do not hold back root. With this in its place, nobody can open the lock.
    let lock = folder.path().join(".malom-solve.lock");
    fs::remove_file(&lock).unwrap();
    fs::create_dir(&lock).unwrap();
    assert_eq!(run(&["solve", "3v3", "--out", out], "").says("nothing to do").status, 0);
    run(&["solve", "3v4", "--out", out], "").fails_with(2, ".malom-solve.lock");
}

#[test]
fn the_user_can_overrule_the_estimate_of_memory() {
    let folder = Folder::empty();
    let with_30_mb = |flags: &[&str]| {
        let script = r#"ulimit -d 30000 && exec "$0" solve 3v3 --out "$@""#;
        let mut command = Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_malom")]).arg(folder.path()).args(flags);
        command.env("RAYON_NUM_THREADS", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        finish(command.spawn().unwrap(), "")
    };
    with_30_mb(&[]).fails_with(2, "30 MB seem to be free; --force starts all the same");
    assert_eq!(with_30_mb(&["--force"]).says("wrote 1 table").status, 0);
}
