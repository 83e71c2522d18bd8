Feature: Addresses and links

  Scenario Outline: A screen comes back at its address
    When I visit "<address>"
    And the page is reloaded
    Then the address is "<address>"

    Examples:
      | address                                             |
      | new                                                 |
      | stats                                               |
      | solver?pos=4453                                     |
      | analysis?game=quoridor&pos=e2+e8+e3h&ply=1          |
      | replay?game=connect4&pos=1212121&ply=3              |
      | lesson?game=quoridor&n=2                            |
      | puzzles?game=connect4&seed=7&n=2                    |
      | galaxy?style=nebula&palette=by+the+seed&seed=7&size=40x30 |
      | galaxy?style=backdrop&palette=rose&seed=7&size=40x30&darken=20&layer=far-stars&tile=on |
      | planet?kind=lava&palette=natural&seed=7&size=32&light=90&format=sprite+sheet&frames=6&columns=2 |
      | diagram?game=quoridor&position=e2+e8&theme=print&marks=e3h&side-to-move=on&format=pdf |
      | diagram?game=connect4 |

  Scenario: A game is as it was after a reload, even before its first move
    Given a time of "5:00"
    And a game of "quoridor" between "human:Ada & <b>" and "human:Bo"
    When the page is reloaded
    Then the players are "Ada & <b>" and "Bo"
    When I begin
    And I play "e2"
    And the page is reloaded
    Then the address is "game?id=1"
    And the moves are "e2"
    And the clocks read "5:00 5:00"

  Scenario: Going back to a screen that is still open finds it as it was
    Given a game of "connect4" between "human" and "human"
    When I play "4 4"
    And I undo
    And I go to Stats
    And I visit "game?id=1"
    And I redo
    Then the moves are "4 4"

  Scenario: A game's link holds it
    Given a game of "connect4" between "human" and "human"
    When I play "4 4 5"
    And someone else opens its link
    Then the replay is at move 3

  Scenario Outline: A puzzle's link holds it
    When I visit "puzzles?game=<game>&seed=<seed>"
    And the engine replies
    And someone else opens its link
    Then the study says "<goal>"

    Examples:
      | game     | seed | goal                              |
      | connect4 | 1    | to move and win in                |
      | connect4 | 2    | to move and win in                |
      | quoridor | 2    | to move and find the only defence |
      | quoridor | 1    | to move and win in                |

  Scenario Outline: A bad link says why
    When I try to visit "<address>"
    Then I am refused with "<reason>"
    And the menu is on show

    Examples:
      | address            | reason                        |
      | solver?pos=4444444 | column 4 is full              |
      | nowhere            | no page called `nowhere`      |
      | game?id=9          | there is no stored game 9     |
      | lesson?n=99        | there is no step 99           |
      | galaxy?style=oval  | no style called `oval`        |
      | daily?game=chess   | its game cannot be `chess`    |
