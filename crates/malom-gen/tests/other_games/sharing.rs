//! Games share the tables that are equal, and no others.

use std::{collections::BTreeSet, fs, path::Path};

use malom_db::{Answer, Position, Sector, Variant};
use malom_testkit::{Folder, sector};

use super::{assert_as_if_solved_alone, solve, solver};

fn names(folder: &Path) -> BTreeSet<String> {
    fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_game_has_tables_of_its_own_only_where_its_rules_matter() {
    let filed = |name: &str| {
        let sectors = Sector::all(name.parse().unwrap());
        let own = sectors.iter().filter(|it| it.filed_as() == **it).count();
        let others = sectors.iter().filter(|it| it.filed_as() != **it);
        let others = BTreeSet::from_iter(others.map(|it| it.filed_as().variant().to_string()));
        (own, Vec::from_iter(others).join(" "))
    };
    assert_eq!(filed("no-flying"), (498, String::new()));
    assert_eq!(filed("twelve"), (25, "mora".into()));
    assert_eq!(filed("sanmill-lasker"), (3070 - 64, "lask std".into()));
    assert_eq!(filed("sanmill-morabaraba"), (1216, String::new()));
    assert_eq!(filed("dooz"), (0, "mora nerenchi".into()));
    assert_eq!(filed("zhi-qi"), (0, "cham-gonu".into()));
    assert_eq!(filed("cheng-san-qi"), (0, "no-flying".into()));
}

#[test]
fn nothing_is_solved_twice_and_the_bytes_do_not_depend_on_what_was_there() {
    for (first, then) in [
        ("std_4_4_0_0", "sanmill-lasker_3_3_1_1"),
        ("lask_3_3_0_1", "lask_2_3_1_1"),
        ("dooz_4_4_0_0", "nerenchi_3_3_1_1"),
    ] {
        let folder = Folder::empty();
        let earlier = solve(folder.path(), first);
        assert!(solver(folder.path(), then).sectors().iter().all(|&it| !earlier.covers(it)));
        solve(folder.path(), then);
        let alone = assert_as_if_solved_alone(folder.path(), then);
        assert_eq!(names(folder.path()), names(alone.path()));
    }
}

#[test]
fn a_table_never_answers_for_other_rules() {
    let folder = Folder::empty();
    let tables = solve(folder.path(), "no-flying_4_3_0_0");
    let covered = |name: &str| {
        let position = Position::parse(name.parse::<Variant>().unwrap(), "a1,a4,d7,b6/g1,g4,d1 w");
        matches!(tables.evaluate(&position.unwrap()).unwrap(), Answer::Known(_))
    };
    for name in ["no-flying", "cheng-san-qi", "lask+no-flying"] {
        assert!(covered(name), "{name}");
    }
    for name in ["std", "el-filja", "no-flying+diagonals", "no-flying+limit-50"] {
        assert!(!covered(name), "{name}");
    }

    // Under another game's name, its header gives it away.
    let renamed = sector("el-filja_4_3_0_0");
    fs::copy(folder.path().join("no-flying_4_3_0_0.wdl"), folder.path().join(renamed.table_name()))
        .unwrap();
    let error = malom_db::Database::open(folder.path()).unwrap().table(renamed).unwrap_err();
    assert!(error.to_string().contains("it holds no-flying_4_3_0_0, and not what its name says"));
}
