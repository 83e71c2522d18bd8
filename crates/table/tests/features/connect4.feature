Feature: Connect Four's board

  Scenario: A column is picked, and a disc dropped
    Given a game of "connect4" between "human" and "human"
    When I move left 9 times
    And I drop it
    And I press column 7
    Then the moves are "1 7"
    And the board shows "(O)"

  Scenario: A full column says so
    Given a game of "connect4" between "human" and "human"
    When I play "4 4 4 4 4 4"
    And I try to drop it
    Then I am refused with "column 4 is full"

  Scenario: A disc is popped in PopOut
    Given the variant "popout"
    And a game of "connect4" between "human" and "human"
    When I play "4 5"
    And I switch to popping
    Then "p4" is in hand
    When I drop it
    Then the moves are "4 5 p4"

  Scenario: Special discs are on show, picked and played
    Given the variant "powerup"
    And a game of "connect4" between "human" and "human"
    When I pick the next special disc
    And I drop it
    Then the moves are "anvil4"
    And the stocks are "bomb double wall, anvil bomb double wall"
    When I pick the next special disc
    And I pick the next special disc
    And I press column 1
    And I press column 4
    Then the moves are "anvil4 bomb1 p4"
