use crate::{PIECES, facts, folder, lineage, read};
use indubi_relational::{Task, atom};

#[test]
fn a_bias_gives_types_bounds_and_sums() {
    let task = read(&PIECES);
    insta::assert_snapshot!(format!("{}\n\n{}", task.skipped(), task.program()));
    assert_eq!((task.max_literals(), task.max_variables()), (Some(4), Some(5)));
}

#[test]
fn types_are_inferred_without_a_bias() {
    let background = "car(t1, c1). car(t2, c2). car(t2, c3). long(c1). short(c2). short(c3). open(c2).
        wheels(c1, 2). wheels(c2, 3). wheels(c3, 2). roof(c1, flat). roof(c2, flat). roof(c3, arc).";
    let task = read(&[("bk.pl", background), ("exs.pl", "pos(east(t1)). neg(east(t2)).")]);
    // `long` and `short` are opposites, so neither needs false facts. Two cars may have the same roof or wheels.
    let expected = [
        "car(t1,c1)",
        "long(c1)",
        "open(c1)=false",
        "roof(c1)=flat",
        "roof_is(c1,flat)",
        "wheels(c1)=2",
        "wheels_is(c1,2)",
    ];
    assert_eq!(facts(&task.program().examples()[0]), expected);
    assert!(task.skipped().is_empty());
}

#[test]
fn the_test_folder_has_the_descriptors_of_training() {
    let test = [("test/bk.pl", "piece(7, 9). at(9, 1, 2). colour(9, green)."), ("test/exs.pl", "pos(good(7)).")];
    let folder = folder(&[&PIECES[..], &test].concat());
    let test = Task::read(folder.path()).unwrap().test_set().unwrap().unwrap();
    let expected = [
        "at_1(9)=1",
        "at_1_plus_at_2(9)=3",
        "at_2(9)=2",
        "colour(9)=green",
        "colour_is(9,green)",
        "piece(7,9)",
        "round(9)=false",
    ];
    assert_eq!(facts(&test.program().examples()[0]), expected);
}

#[test]
fn examples_in_one_large_world_share_it() {
    let task = Task::read(lineage().path()).unwrap();
    let [world] = task.program().examples() else { panic!("the world is copied") };
    assert_eq!((world.heads().len(), world.objects().len()), (80, 301));
    assert_eq!([0, 1].map(|at| atom(world, &world.heads()[at])), ["elder(p0,p2)", "elder(p0,p0)"]);
    // The links, and `male` and the type of each person.
    assert_eq!(facts(world).len(), 300 + 2 * 301);
}
