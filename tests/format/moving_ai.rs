use warpath::format::{MovingAi, load_map};
use warpath::{Config, Paths, Planner};

use crate::{as_people_save, assert_refused, edited, load_beside, tiles};

const MAP: &str = include_str!("../data/yard.map");
const SCEN: &str = include_str!("../data/yard.map.scen");
const ROWS: [&str; 4] = ["..#...", "..#.#.", "..#.#.", "....#."];

#[test]
fn exact_paths_have_the_stated_lengths() {
    let benchmark = MovingAi::parse(MAP.as_bytes(), SCEN.as_bytes()).unwrap();
    assert_eq!(tiles(benchmark.map()), ROWS);
    let queries: Vec<_> = benchmark.queries().into_iter().map(|query| query.exact(true)).collect();
    let mut paths = Paths::new();
    Planner::new(benchmark.map().clone(), Config::default()).unwrap().solve(&queries, &mut paths).unwrap();
    assert_eq!(paths.len(), 2);
    assert_eq!(paths.get(0).unwrap().points()[0], [0.5, 0.5, 0.0]);
    for (path, row) in paths.iter().zip(benchmark.rows()) {
        assert!((f64::from(path.cost()) - row.optimum).abs() < 1e-3, "{} for {row:?}", path.cost());
    }
}

#[test]
fn files_read_the_same_however_they_are_saved() {
    let clean = MovingAi::parse(MAP.as_bytes(), SCEN.as_bytes()).unwrap();
    for map in as_people_save(MAP) {
        assert_eq!(tiles(MovingAi::parse(&map, SCEN.as_bytes()).unwrap().map()), ROWS);
    }
    let retyped = [SCEN.replace('\t', "  "), edited(SCEN, "version 1", "version 1.0"), SCEN.replace("yard", "my yard")];
    for scen in as_people_save(SCEN).into_iter().chain(retyped.map(String::into_bytes)) {
        assert_eq!(MovingAi::parse(MAP.as_bytes(), &scen).unwrap().rows(), clean.rows());
    }
}

#[test]
fn a_bad_map_names_its_line() {
    for (from, to, line, cause) in [
        ("width", "widht", 3, "did you mean `width`?"),
        ("octile", "hex", 1, "unknown map type `hex`"),
        ("height 4", "height four", 2, "must be a whole number"),
        ("height 4", "height 4\nheight 4", 3, "given twice"),
        ("height 4\n", "", 3, "`width` and `height` must come first"),
        ("height 4", "height 0", 4, "is empty"),
        ("height 4", "height 4000000000", 4, "past the limit"),
        ("height 4", "height 4096", 8, "ends after 4 of its 4096 rows"),
        ("height 4", "height 3", 8, "more rows than the height of 3"),
        (".G@.T.", ".G@.T", 6, "this row has 5 cells, but the width is 6"),
    ] {
        assert_refused(MovingAi::parse(edited(MAP, from, to).as_bytes(), SCEN.as_bytes()), Some(line), cause);
    }
    assert_refused(MovingAi::parse(b"", SCEN.as_bytes()), None, "ends before the line `map`");
}

#[test]
fn a_bad_scen_names_its_line() {
    for (from, to, line, cause) in [
        ("version 1", "version 3", 1, "begins with `version 1`"),
        ("version 1", "version 2", 1, "give it alone"),
        ("6\t4\t3\t3", "7\t4\t3\t3", 3, "for a map of 7 x 4 cells, not 6 x 4"),
        ("\t5\t3\t8", "\t6\t3\t8", 3, "the goal (6, 3) is off the map"),
        ("\t0\t0\t3", "\t-1\t0\t3", 2, "the start must be a whole number"),
        ("\t8.41421356", "", 2, "this row has 8 fields"),
        ("8.41421356", "NaN", 2, "the length must be a number"),
    ] {
        assert_refused(MovingAi::parse(MAP.as_bytes(), edited(SCEN, from, to).as_bytes()), Some(line), cause);
    }
}

#[test]
fn a_scenario_finds_its_map_beside_it_and_blames_that_file() {
    let load = |map: &str| load_beside("file = 'yard.map'", &[("yard.map", map.as_bytes())]);
    assert_eq!(tiles(load(MAP).unwrap().map()), ROWS);
    let error = assert_refused(load(&edited(MAP, "S...T.", "S")), Some(8), "this row has 1 cells");
    assert!(error.file().unwrap().ends_with("yard.map"));
    assert_refused(load_beside("file = 'absent.map'", &[]), Some(3), "absent.map");
}

#[test]
fn a_map_file_takes_the_classes_of_a_game() {
    let mut builder = load_map(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/yard.map")).unwrap();
    builder.add_class(warpath::Class::new(1.0, 2.0)).unwrap();
    assert_eq!(tiles(&builder.build().unwrap()), ROWS);
}
