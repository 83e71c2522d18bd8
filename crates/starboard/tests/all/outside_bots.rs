//! Bots that were written for Kaggle, or for another UGI referee.

use crate::hall::{Hall, assert_no_forfeits, steady};

#[test]
#[ignore = "it needs Python"]
fn a_kaggle_agent_finds_what_it_would_on_kaggle() {
    let agents = [
        // It is loaded afresh for each game, with its own modules.
        "import notes\ndef agent(obs):\n assert obs.step > notes.last\n notes.last = obs.step\n return obs.board.index(0)",
        // It has every field, and Kaggle's time.
        "def agent(obs, c):\n assert (c.timeout, c.actTimeout, c.agentTimeout, c.runTimeout, c.episodeSteps, c.inarow) == (2, 2, 60, 1200, 1000, 4)\n assert obs.remainingOverageTime in (0, 60)\n return obs.board.index(0)",
        "def agent(obs, **unused):\n return obs.board.index(0)",
        "def agent(obs, c):\n obs.board = obs.board[:7]\n return obs['board'].index(0)",
        // It sets itself up on its first step, which the opening has passed.
        "def agent(obs, c):\n global empty\n if obs.step <= 1: empty = 0\n return obs.board.index(empty)",
    ];
    let hall = Hall::new();
    for (number, agent) in agents.iter().enumerate() {
        hall.write(&format!("class/{number}/main.py"), agent);
    }
    hall.write("class/0/notes.py", "last = -1");
    assert_no_forfeits(
        &hall
            .run("match connect4 --engine level:1 --submissions class --gauntlet --games 4 --json"),
    );

    hall.write(
        "timed.py",
        "def agent(obs, c):\n assert c.timeout == c.actTimeout == 15\n return obs.board.index(0)",
    );
    assert_no_forfeits(
        &hall.run(
            "match connect4 --engine level:1 --engine kaggle:timed.py --movetime 15000 --json",
        ),
    );
}

#[test]
fn a_ugi_bot_is_asked_to_get_ready_first_and_is_given_one_limit() {
    let hall = Hall::new();
    hall.write("bot.sh", &steady("4 3 5 2 6 1 7"));
    hall.run("match connect4 --engine ugi:sh_bot.sh --engine level:1 --nodes 50 --movetime 20000 --out m");
    let log = hall.read("m/logs/1-bot.log");
    assert!(log.find("> isready").unwrap() < log.find("> uginewgame").unwrap(), "{log}");
    let searches: Vec<_> = log.lines().filter(|line| line.contains("> go")).collect();
    assert!(
        !searches.is_empty() && searches.iter().all(|line| line.ends_with("> go nodes 50")),
        "{log}"
    );
}

#[test]
fn a_bot_that_reads_only_letters_is_noticed_and_can_be_sent_them() {
    let hall = Hall::new();
    let bot = steady("d c e b f a g")
        .replace("moves=$rest", "moves=${rest#startpos}; moves=${moves# moves}");
    hall.write("ada/bot.sh", &bot);
    let check = hall.run("check-engine connect4 ugi:sh_ada/bot.sh");
    assert!(check.status == 1 && check.out.contains("--notation letters"), "{}", check.out);

    let rival = "match connect4 --engine level:1 --games 20 --movetime 20000 --json";
    assert_no_forfeits(
        &hall.run(&format!("{rival} --engine ugi:sh_ada/bot.sh --notation letters")),
    );
    hall.write("bots.toml", "[[bot]]\nspec = 'ugi:sh ada/bot.sh'\nnotation = 'Letters'");
    assert_no_forfeits(&hall.run(&format!("{rival} --engines bots.toml")));
}
