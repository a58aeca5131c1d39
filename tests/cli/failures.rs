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

#[test]
fn no_output_replaces_a_file_of_the_level() {
    let desk = Desk::new();
    let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/scenarios");
    for name in ["hills.toml", "hills.png"] {
        fs::copy(examples.join(name), desk.path(name)).unwrap();
    }
    desk.write("fort.toml", "ticks = 1\nmap.file = 'fort.tmx'\nclass.robot = { radius = 0.3, speed = 1 }");
    desk.write("fort.tsx", r#"<tileset tilewidth="8" tileheight="8"><image source="fort.png"/></tileset>"#);
    desk.write("fort.tx", "<template><object/></template>");
    desk.write("fort.png", "art");
    desk.write(
        "fort.tmx",
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="fort.tsx"/><layer><data encoding="csv">1</data></layer>
        <objectgroup><object template="fort.tx"/></objectgroup></map>"#,
    );
    assert_eq!(desk.summary("run fort.toml")["skipped_objects"], 1);
    desk.succeed("run fort.toml --save fort.snap");
    fs::hard_link(desk.path("fort.tsx"), desk.path("twin")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(".", desk.path("here")).unwrap();
    for arguments in [
        "run hills.toml --picture hills.png",
        "paths hills.toml --out ./hills.png",
        "paths yard.map yard.scen --out yard.scen",
        "run fort.toml --save fort.tmx",
        "run fort.toml --trace fort.tsx",
        "run fort.toml --replay fort.tx",
        "run fort.toml --picture fort.png",
        "run fort.toml --events twin",
        "run fort.toml --resume fort.snap --trace fort.snap",
        #[cfg(unix)]
        "run fort.toml --events here/fort.tx",
    ] {
        desk.refuse(arguments, "it is both an input and");
    }
}

#[test]
fn a_letter_that_moving_ai_does_not_define_is_solid_and_gets_one_warning() {
    let desk = Desk::new();
    desk.write("odd.map", "type octile\nheight 2\nwidth 3\nmap\n.W.\n.xx\n");
    desk.write("odd.scen", "version 1\n0 odd.map 3 2 0 0 2 0 4\n");
    let output = desk.command("paths odd.map odd.scen").output().unwrap();
    let warning = "warning: odd.map:6: 'x', first at (1, 1), is no letter of a Moving AI map; it counts as solid\n";
    assert_eq!(String::from_utf8_lossy(&output.stderr), warning);
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("1 nearest"));
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_no_draft_and_keeps_the_old_file() {
    use std::os::unix::process::ExitStatusExt;

    let desk = Desk::new();
    desk.write("trace.csv", "old");
    let files = || std::fs::read_dir(desk.path("")).unwrap().count();
    let before = files();
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        let mut run = desk.command("run river.toml --ticks 4000000000 --events trace.csv --save end").spawn().unwrap();
        while files() < before + 2 {
            assert!(run.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        std::process::Command::new("sh").args(["-c", &format!("kill -{signal} {}", run.id())]).status().unwrap();
        assert_eq!(run.wait().unwrap().signal(), Some(signal));
        assert_eq!((files(), desk.read("trace.csv").as_str()), (before, "old"));
    }
}
