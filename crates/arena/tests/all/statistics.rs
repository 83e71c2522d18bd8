use starboard_arena::statistics::{Rating, Samples, Sprt};
use starboard_game::internal::Rng;

fn rating(pairs: [u64; 5]) -> Rating {
    let mut samples = Samples::default();
    (0..5).for_each(|half_points| {
        (0..pairs[half_points]).for_each(|_| samples.add(2.0, half_points as f64 / 2.0))
    });
    samples.rating(1.0)
}

fn assert_near(found: Option<f64>, expected: f64, margin: f64) {
    assert!(
        found.is_some_and(|found| (found - expected).abs() <= margin),
        "{found:?} for {expected}"
    );
}

/// The expected figures are those that fastchess publishes for the same pairs.
#[test]
fn the_sums_agree_with_published_figures() {
    for (pairs, elo, error, los) in [
        ([34, 54, 63, 64, 75], 55.58, 27.65, 1.0),
        ([332, 433, 498, 333, 334], -8.64, 10.33, 0.0505),
    ] {
        let found = rating(pairs);
        assert_near(found.elo, elo, 0.01);
        assert_near(found.error, error, 0.01);
        assert_near(found.los, los, 0.0001);
    }
    assert_near(Some(Sprt::new([0.5, 2.5], [223, 9863, 21279, 10037, 246]).llr), -3.07, 0.01);
    assert_near(Some(Sprt::new([0.0, 2.0], [871, 26175, 55983, 26678, 821]).llr), -4.98, 0.01);
}

#[test]
fn nothing_is_made_of_no_games_or_of_a_clean_sweep() {
    assert_eq!(rating([0; 5]), Rating::default());
    for (pairs, score) in [([9, 0, 0, 0, 0], 0.0), ([0, 0, 0, 0, 9], 1.0)] {
        assert_eq!(rating(pairs), Rating { score: Some(score), ..Rating::default() });
        assert!(Sprt::new([0.0, 10.0], pairs).llr.is_finite());
    }
}

/// A pair of games, from an opening that favours one seat by up to 0.2 points.
fn pair(rng: &mut Rng, elo: f64) -> usize {
    let mut chance = || rng.below(1 << 30) as f64 / f64::from(1 << 30);
    let (score, bias) = (1.0 / (1.0 + 10_f64.powf(-elo / 400.0)), 0.2 * chance());
    let mut game = |score: f64| [score - 0.1, score + 0.1].map(|bar| usize::from(chance() < bar));
    [game(score + bias), game(score - bias)].concat().into_iter().sum()
}

#[test]
fn a_simulated_test_errs_about_one_time_in_twenty() {
    let mut rng = Rng::new(1);
    for (elo, wrong) in [(0.0, "H1"), (50.0, "H0")] {
        let run = |_: &i32| {
            let steps = std::iter::successors(Some(Sprt::new([0.0, 50.0], [0; 5])), |test| {
                Some(test.with(pair(&mut rng, elo)))
            });
            steps.filter_map(|test| test.verdict).next() == Some(wrong)
        };
        let errors = (0..600).filter(run).count();
        assert!((12..=42).contains(&errors), "{errors} errors of 600 at {elo}");
    }
}

#[test]
fn a_simulated_interval_holds_the_truth_nineteen_times_in_twenty() {
    let mut rng = Rng::new(2);
    let holds = |_: &i32| {
        let mut pairs = [0; 5];
        (0..200).for_each(|_| pairs[pair(&mut rng, 60.0)] += 1);
        let found = rating(pairs);
        (found.elo.unwrap() - 60.0).abs() <= found.error.unwrap()
    };
    let held = (0..2000).filter(holds).count();
    assert!((1870..=1930).contains(&held), "{held} of 2000");
}
