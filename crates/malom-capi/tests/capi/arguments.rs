use malom_capi::{pd_close_sector, pd_open_sector, pd_sector_count};
use malom_testkit::position;

use crate::calls::*;

#[test]
fn no_number_is_cut_down_to_a_valid_one() {
    let (_turn, folder) = (exclusive(), folder_of_3v3());
    init(folder.path(), 9).unwrap();
    let valid = parts(&position("f6,g7,b2/b4,f2,d2 w"));
    let names = ["White's stones", "Black's stones", "white_hand", "black_hand", "side"];
    for (place, name) in names.into_iter().enumerate() {
        for excess in [1 << 24, i32::MIN, i32::MAX, -1] {
            let mut parts = valid;
            parts[place] |= excess;
            assert_refused(evaluate(parts), BAD_ARGUMENT, name);
            assert_refused(best_move(parts), BAD_ARGUMENT, name);
        }
    }
    let names = ["white_count", "black_count", "white_hand", "black_hand"];
    for (place, name) in names.into_iter().enumerate() {
        for excess in [10, 256, -256, i32::MIN] {
            let mut counts = [3, 3, 0, 0];
            counts[place] += excess;
            let [w, b, wf, bf] = counts;
            assert_refused(checked(pd_open_sector(w, b, wf, bf)), BAD_ARGUMENT, name);
        }
    }
    for handle in [0, -1, i32::MIN, i32::MAX] {
        assert_refused(checked(pd_sector_count(handle)), BAD_ARGUMENT, "handle");
        assert_refused(checked(pd_close_sector(handle)), BAD_ARGUMENT, "handle");
        assert_refused(next(handle), BAD_ARGUMENT, "handle");
    }
}

#[test]
fn what_the_rules_forbid_is_refused() {
    let (_turn, folder) = (exclusive(), folder_of_3v3());
    init(folder.path(), 9).unwrap();
    let [white, black, ..] = parts(&position("f6,g7,b2/b4,f2,d2 w"));
    assert_refused(evaluate([white, black, 7, 0, 0, 0]), BAD_ARGUMENT, "too many");
    assert_refused(evaluate([white, black, 0, 0, 0, 1]), BAD_ARGUMENT, "no mill");
    assert_refused(evaluate([0; 6]), BAD_ARGUMENT, "fewer than three");
    assert_refused(checked(pd_open_sector(2, 3, 0, 0)), BAD_ARGUMENT, "2 stones");
}
