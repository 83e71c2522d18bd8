Feature: Starting a game

  Scenario: The menu leads to each screen and back
    Then the menu is on show
    When I go to Continue
    Then no game is listed
    When I go back
    And I go to Stats
    Then the win percentage is 0.0 of 0 played
    When I go back
    Then the menu is on show

  Scenario: A game goes from Initializing to Running
    When I go to Start
    Then the stage is Initializing
    When I try to play "4"
    Then I am refused with "the game has not begun"
    When I set up the board
    Then the stage is ReadyToStart
    When I try to play "4"
    Then I am refused with "the game has not begun"
    When I begin
    Then the stage is Running
    When I try to begin
    Then I am refused with "already running"

  Scenario: Nothing can be played at the menu
    When I try to ask for a hint
    Then I am refused with "no game has been started"

  Scenario: Each seat is a person or a level
    When I go to Start
    And I choose "Level 2" for "Red"
    And I choose "Person" for "Yellow"
    And I type "Ada" for "Yellow's name"
    And I set up the board
    Then the players are "Level 2" and "Ada"
    When I begin
    And the engine replies
    Then the headline is "Yellow (Ada) to move"

  Scenario: An earlier player is picked
    Given Ada has played before
    When I go to Start
    Then "Red's name" offers "Ada"
    When I pick the player "Ada" for seat 1
    And I set up the board
    Then the players are "Ada" and "Level 4"

  Scenario: Typing a name that exists warns, and offers that player
    Given Ada has played before
    When I go to Start
    And I type "ada" for "Red's name"
    Then "Red's name" says "`Ada` has played here before"
    When I set up the board
    Then I am asked "Use that player?"
    When I answer "Change the name"
    Then the stage is Initializing
    When I set up the board
    And I answer "Use that player"
    Then the players are "Ada" and "Level 4"

  Scenario: Two seats cannot share a name
    When I go to Start
    And I choose "Person" for "Yellow"
    And I type "Bo" for "Red's name"
    And I type " BO" for "Yellow's name"
    Then "Yellow's name" says "cannot share the name"
    When I try to set up the board
    Then I am refused with "two seats cannot share the name"
    And the stage is Initializing

  Scenario Outline: An invalid time shows an error
    When I go to Start
    And I type "<time>" for "Red's time"
    Then "Red's time" says "<error>"
    When I try to set up the board
    Then I am refused with "is not a time"

    Examples:
      | time | error          |
      | 5:75 | try 5, 4:30    |
      | -1   | try 5, 4:30    |
      | 0:00 | more than zero |

  Scenario: The players' times may differ
    When I go to Start
    And I choose "Quoridor for four" for "Game"
    And I type "3:30" for "White's time"
    And I type "1" for "Red's time"
    And I type "none" for "Green's time"
    And I set up the board
    Then the clocks read "3:30 1:00 3:30 -"

  Scenario: One game follows another
    Given a game of "connect4" between "human:Ada" and "human:Bo"
    When I try to play again
    Then I am refused with "not over yet"
    When I play "1 2 1 2 1 2 1"
    And I play again
    Then the moves are ""
    And the players are "Ada" and "Bo"
