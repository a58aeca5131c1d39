use std::fs;

use crate::Desk;

#[test]
fn bad_files_are_named() {
    let desk = Desk::new();
    desk.write("typo.toml", desk.read("river.toml").replacen("ticks", "tiks", 1));
    desk.write("endless.toml", desk.read("river.toml").replacen("ticks", "# ticks", 1));
    desk.write("other.scen", desk.read("yard.scen").replacen("\t6\t", "\t9\t", 1));
    desk.refuse("run typo.toml --json", "typo.toml:2: unknown key `tiks`; did you mean `ticks`?");
    desk.refuse("run endless.toml", "endless.toml: the key `ticks` is missing");
    desk.refuse("run absent.toml", "absent.toml");
    desk.refuse("paths yard.map other.scen", "other.scen:2: this row is for a map of 9 x 4 cells");
    desk.refuse("paths yard.map", "warpath paths MAP SCEN");
}

#[test]
fn bad_snapshots_are_named() {
    let desk = Desk::new();
    desk.succeed("run siege.toml --ticks 5 --save siege.snap");
    desk.write("cut.snap", &fs::read(desk.path("siege.snap")).unwrap()[..100]);
    desk.refuse("run river.toml --resume siege.snap", "belongs to another scenario");
    for snapshot in ["cut.snap", "absent.snap", "yard.map"] {
        desk.refuse(&format!("run siege.toml --resume {snapshot}"), &format!("{snapshot}: "));
    }
}

#[test]
fn bad_flags_exit_with_2() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("", "Usage"),
        ("demo --unit 5", "--units"),
        ("demo --units 0", "--units"),
        ("demo --units 99999999", "--units"),
        ("demo --threads 9999", "--threads"),
        ("run siege.toml --ticks many", "--ticks"),
    ] {
        let output = desk.command(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{arguments}");
    }
}

/// Runs `fail` with an old trace in place, and checks that the folder is left as it was.
fn assert_harmless(fail: impl FnOnce(&Desk)) {
    let desk = Desk::new();
    desk.write("old.csv", "precious");
    let contents = || {
        let paths = fs::read_dir(desk.path("")).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (fs::read(&path).unwrap(), path)).collect::<std::collections::BTreeSet<_>>()
    };
    let before = contents();
    fail(&desk);
    assert!(contents() == before);
}

#[test]
fn a_failed_run_leaves_every_file_as_it_was() {
    for (flags, cause) in [
        ("--events absent/events.csv", "cannot write absent/events.csv"),
        ("--events absent/", "cannot write absent/"),
        ("--events .", "cannot write ."),
        ("--events ./old.csv", "both --trace and --events"),
        ("--events siege.toml", "both an input and --events"),
        ("--resume absent.snap", "absent.snap"),
    ] {
        assert_harmless(|desk| desk.refuse(&format!("run siege.toml --trace old.csv {flags}"), cause));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    for arguments in ["run siege.toml --trace old.csv --events /dev/full", "paths river.toml --out /dev/full"] {
        assert_harmless(|desk| desk.refuse(arguments, "cannot write /dev/full: No space left"));
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_is_reported() {
    for arguments in ["run siege.toml --trace /dev/stdout --events old.csv", "paths river.toml --out old.csv"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_harmless(|desk| {
            crate::assert_one_line_error(&desk.command(arguments).stdout(writer).output().unwrap(), "Broken pipe");
        });
    }
}

#[cfg(unix)]
#[test]
fn standard_output_takes_a_file_and_the_summary_steps_aside() {
    let desk = Desk::new();
    desk.succeed("run siege.toml --ticks 3 --trace trace.csv");
    for name in ["-", "/dev/stdout"] {
        let output = desk.command(&format!("run siege.toml --ticks 3 --trace {name}")).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), desk.read("trace.csv"));
        assert!(String::from_utf8(output.stderr).unwrap().contains("checksum"));
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::new();
    desk.write("real.csv", "old");
    fs::set_permissions(desk.path("real.csv"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.csv", desk.path("link.csv")).unwrap();
    desk.succeed("run siege.toml --ticks 0 --events link.csv");
    assert_eq!(desk.read("real.csv"), "tick,unit,kind\n");
    assert_eq!(fs::metadata(desk.path("real.csv")).unwrap().permissions().mode() & 0o777, 0o640);
}
