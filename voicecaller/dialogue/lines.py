"""The script of the conversation at large. A command keeps the lines that only it says."""

from enum import Enum, unique

from voicecaller.dialogue.phrasing import Phrasing


@unique
class Line(Phrasing, Enum):
    # Anywhere
    TEXT = "{text}"
    SORRY = "Sorry?"
    TOO_LONG = "That's too long for me."
    OKAY = "Okay."
    NOT_NOW = "Not just now."
    WHO_DO_YOU_MEAN = ("Who do you mean?", "For whom?")
    NO_GAME = "There's no game going."
    NOTHING_TO_CANCEL = "Nothing to cancel."
    PAUSED = ("Paused. Say carry on.", "Paused.")
    CARRYING_ON = ("Carrying on.", "")
    SOUND_LOST = "I've lost the sound, so we're paused."
    SOUND_BACK = "The sound is back."
    MICROPHONE_DEAD = "I can't hear anything. Is the microphone muted?"

    # Before and after a game
    GREETING = "Say: let's play bingo."
    OFFER_RESUME = "Pick up your game of {title}?"
    FALLING_ASLEEP = "When you want me, say: let's play bingo."
    CLAIM_AGAIN = ("If you were claiming, shout again.", "Any claims? Shout again.")
    WHICH_GAME = "Logo Bingo, numbers, ninety ball or a theme?"
    NO_SUCH_GAME = "I don't have that one. My themes are {themes:and}."
    WHICH_COLOURS = ("Who's playing? Give names or colours.", "Who's playing?")
    WHICH_NAMES = ("Who's playing? Give names, or how many players.", "Who's playing?")
    NAMES_SO_FAR = "{players:^and}."
    WHO_ELSE_PLAYS = "Who else?"
    AND_YOUR_NAME = "And what's your name?"
    MISSED_A_NAME = ("I may have missed one. Who else?", "Who else?")
    NAME_MISSED = ("Sorry? For a hard name, say: spell it.", "Sorry?")
    NAME_TOO_LONG = "A name can have {most} characters at most."
    WHICH_NAME_IS_WRONG = "To put a name right, say it again after no, or say: spell {player}."
    COUNTS_FOR = ("This game counts for {group}.", "For {group}.")
    NO_HOUSEHOLD = "I don't know who played last."
    TABLE_SIZE = "{title} takes {fewest} to {most} players."
    HOW_LONG = ("To {target} points, or how many {word}s?", "How many {word}s?")
    NEW_GAME = "{title} for {players:and}: {length}."
    NEW_CALLING = "{title}, just calling."
    JUST_CALLING = "I'm just calling, with no players. For scores, say: let's play bingo."
    OWN_PLAYERS = "{players:and} are my own players. I mark their {noun}s, and they can't peek."
    OWN_PLAYER = "{players:and} is my own player, and can't peek."
    OFFER_BOARD = "If you'd like me to mark yours, say: deal me a {noun}."
    OFFER_OPPONENTS = "To play against me, say: I'm on my own."
    MOST_OPPONENTS = "I can run {most} players at most."
    BOARD_SIZE = "Boards are {width} by {width}."
    BOARD_SIZE_FREE = "Boards are {width} by {width}, with a free centre."
    WIDTHS = "Boards can be {widths:or} wide."
    OWN_BOARD = "{title} has its own board{centre}. Other sizes are for theme bingo."
    NO_CENTRE = "That board has no centre square."
    GRID_TOO_BIG = "{deck:^} has only {count} tokens, too few for that board."
    COLOUR_IS = "{player:^} is {colour}."
    STAND_INS = "My built-in brands are mostly stand-ins. To teach me yours, say: learn my box."
    JOINED = "Welcome, {player}."
    ALREADY_PLAYING = "{player:^} is already playing."
    WINNER = "{players:^and} wins the game!"
    JOINT_WINNERS = "{players:^and} are joint winners!"
    WON_NARROWLY = ("By just {margin:#point}!", "")
    CONGRATULATIONS = ("Congratulations!", "")
    OFFER_ANOTHER = "Play again?"
    THANKS = "Thanks for playing."
    CONFIRM_RESTART = "Lose these scores and start a new game?"
    CONFIRM_FRESH_DRAW = "Start a new game?"
    GAME_ENDED = "Game over."

    # Rounds and calls
    CALL = "{call}"
    NEXT_ROUND = ("{word:^} {round} is next.", "{word:^} {round} next.")
    LAST_ROUND = ("The last {word} is next.", "Last {word} next.")
    CALLER_SITS_OUT = "{player:^} is Caller and sits this one out."
    CALLER_PLAYS = "{player:^} is Caller, and plays too."
    SAY_READY = "Say ready."
    SAY_NEXT = "Say next."
    YOUR_DRAW = ("Draw one, and tell me what it is.", "Draw one.")
    RULE_DRAWS_TABLE = "You draw from your own box, and tell me each one."
    EYES_DOWN = ("Eyes down.", "")
    HERE_WE_GO = ("Here we go.", "")
    GOOD_LUCK = ("Good luck, everyone.", "")
    OFF_WE_GO = ("Off we go.", "")
    FIVE_TO_GO = ("Five to go.", "")
    TWO_TO_GO = ("Just two to go.", "")
    ONE_TO_GO = ("And the very last.", "")
    BOX_EMPTY = "The box is empty."
    ALL_HAVE_FULL_HOUSE = ("Everyone still in has a full house.", "Shout full house.")
    SAY_NEW_GAME = "To start again, say: new game."
    EVERYONE_OUT = "Everyone's out, so there's no full house."
    SHOUT_PAUSED = ("Bingo! Check it, then say: carry on; or new game.", "Carry on, or new game?")

    # Prizes and patterns
    PLAYING_FOR = ("We're playing for {summary}.", "For {summary}.")
    NEXT_PRIZE = "Now for {summary}."
    THEN_PRIZES = "Then {prizes:and}."
    PATTERN_NEXT_ROUND = "Okay, from the next {word}."
    NO_SUCH_PATTERN = "Which pattern? To hear some, say: which patterns?"
    PATTERN_MISFIT = "The {pattern} doesn't fit this board."
    OWN_PRIZES = "{title} has its own prizes. Patterns are for number and theme bingo."
    SOME_PATTERNS = (
        "I have {count}, such as {patterns:and}. Or say: all the patterns; or surprise us."
    )
    ALL_PATTERNS = "{patterns:^and}."

    # Claims
    OPPONENT_SHOUTS = "A shout from {players:and}: {shout}!"
    BINGO_GONE = ("The bingo's gone. We're playing for the full house.", "Full house only.")
    HAD_BINGO = "{player:^}, you've had your bingo."
    TOO_EARLY = ("Not yet: that takes {needed} calls, and we've had {calls}.", "Too early.")
    IS_OUT = ("{player:^}, you're out until the next round.", "{player:^}, you're out.")
    IS_CALLER = "{player:^}, you're Caller this round."
    ALREADY_WON = "I have you, {player}."
    WHO = ("Who's that?", "Who?")
    WHO_OF = "Is that {players:or}?"
    YOUR_NAME = "What's your name?"
    YOUR_NUMBER = "Which player number?"
    NAME_IN_DOUBT = (
        "If you're not {player}, say who. To withdraw, say cancel.",
        "Say who, or cancel.",
    )
    ONLY_PRIZE = ("{summary:^} wins this game.", "{what:^} only.")
    TAKE_YOUR_TIME = "Take your time."
    WHO_ELSE = "And who else?"
    WAS_IT_PLAYER = "Was it {player}?"
    WHO_WAS_FIRST = "Who was first: {players:or}?"
    CALLER_WHO_WAS_FIRST = "{caller:^}, you're Caller. Who was first: {players:or}?"
    OFFER_COIN = "Shall I toss a coin?"
    COIN = "I've tossed a coin: {player} goes first."
    WHICH_LINE = "Which line, {player}?"
    IS_IT_CORNERS = "Is it four corners?"
    THROUGH_THE_CENTRE = ("Does it go through the centre?", "Through the centre?")
    READ_THEM = ("Read them out, {player}.", "Go on, {player}.")
    READ_ALL = "Read out all {size}, {player}."
    READ_ROW = ("Read the new row, {player}.", "The new row?")
    READ_ROWS = ("Read the new rows, {player}.", "The new rows?")
    READ_OR_QUICK = (
        "Read them out, {player}, or give your {noun}'s number. "
        "Or the host can say: give {player} the win.",
        "Read them, {player}, or give your {noun}'s number.",
    )
    SAME_TICKET = "Same {noun}, {player}?"
    IS_THAT_ALL = "Is that all of them?"
    IS_IT_A_WIN = "{player:^}. Is it a win?"
    READ_MORE = ("I have {tokens:list}. {missing:^} more?", "{missing:^} more?")
    READ_MANY_MORE = "That's {count}. {missing:^} more?"
    READ_ON = "That's {count}. Go on."
    READ_AGAIN = "Read them again, please."
    TOO_MANY = "I heard {count}, and I need {size}. Again, please."
    NOT_A_LINE = "{tokens:list} can't be a line. Again, please."
    NOT_THE_PRIZE = "Those can't make {summary}. Again, please."
    SO_FAR = "I have {tokens:list}."
    NONE_SO_FAR = "None so far."
    WAS_THAT = "Was that {token}?"
    IS_IT_ONE = "Is {token} one of them?"
    FREE_SPACE = "And the free space?"
    CONFIRM_OUT = (
        "{token} hasn't been called, {player}, so it would put you out. Is {token} {where}?"
    )
    PLAIN_YES = "I need a plain yes or no."
    CONFIRM_UNCALLED = "{token} hasn't been called. Is {token} {where}?"
    IS_LATEST_AMONG = "Is {tokens:or} one of them?"
    SPARES = "Is {tokens:or} {where}?"
    SPARES_FOR = "{player:^}. Is {tokens:or} {where}?"
    SPARES_FOR_SUM = (
        "{player:^}. To score your total, read them out or give your card's number. "
        "Or, for the average total: is {tokens:or} {where}?"
    )
    CHECK_CARD = "{player:^}. {noun:^} {card}: does it start {tokens:list}?"
    NO_SUCH_CARD = "{noun:^}s go from 1 to {most}."
    CONFIRM_WITHDRAW = "Withdraw the claim for {player}?"
    CONFIRM_NAME = "Was that {player}, not {other}?"
    THAT_IS_GOOD = ("That's good, {player}.", "Good.")
    ANYONE_ELSE = "Anyone else?"

    # Verdicts
    WELL_DONE = "Well done, {players:and}!"
    NICE_ONE = "Nice one, {players:and}!"
    WELL_PLAYED = "Well played, {players:and}!"
    GOOD_FOR_YOU = "Good for you, {players:and}!"
    LOVELY = "Lovely, {players:and}!"
    BAD_LUCK = "Bad luck, {player}."
    NEVER_MIND = "Never mind, {player}."
    HARD_LUCK = "Hard luck, {player}."
    VALID = (
        "{praise} {tokens:and}. {what:^}, {points:#point}.",
        "{player:^}. {tokens:list}. {points:#point}.",
    )
    VALID_TOTAL = (
        "{praise} {tokens:and}: {points:#point}.",
        "{player:^}. {tokens:list}: {points:#point}.",
    )
    PRIZE_WON = ("{praise} {what:^}, {points:#point}.", "{players:^and}. {what:^}, {points}.")
    PRIZE_SHARED = (
        "{praise} {what:^}, {points:#point} each.",
        "{players:^and}. {what:^}, {points} each.",
    )
    AWARDED = "{what:^} to {player}, {points:#point}."
    LATE = (
        "Too late, {player}. A bingo must include the latest call. You're still in.",
        "Too late, {player}.",
    )
    FALSE_AND_OUT = (
        "{consolation} No {token}, so you're out of this round.",
        "{player:^}. No {token}: you're out of this round.",
    )
    FALSE_PLAY_ON = ("{consolation} We haven't had {token}.", "{player:^}. No {token} yet.")
    NO_WIN = ("{consolation} We play on.", "No win, {player}.")
    WITHDRAWN = "Withdrawn, {player}."
    UNCHECKED = "I can't make a win of that, {player}. No harm done."
    ON_TO_FULL_HOUSE = ("Now for the full house.", "")
    SCORE = "{player} {points}"
    SCORE_OF_NUMBERED = "{player} has {points}"
    SCORES = "{scores:^list}."
    POINTS_OF = "{player:^} has {points:#point}."
    CLOSE_GAME = ("It's close!", "")
    LEVEL_GAME = ("It's level at the top!", "")
    NO_SCORE = "No points yet."
    REOPENED = "We're back in {word} {round}."
    UNDONE = "Taken back."
    CONFIRM_AWARD = "Give {player} the {what}, for {points:#point}?"
    ROUND_IS_OVER = "That {word} is over. To reopen it, say undo."
    UNDO_FIRST = "That's been won. To take it back, say undo."

    # Questions
    CALLED_AT = ("Yes, call {number}: {token}.", "Yes, call {number}.")
    NOT_CALLED = "No, not {token}."
    ALL_OF_THEM_CALLED = ("We've had {tokens:and}.", "All called.")
    SOME_NOT_CALLED = "We haven't had {tokens:or}."
    NO_CALLS = "Nothing's been called yet."
    LAST_CALL = ("The last call was {token}.", "Last call: {token}.")
    LAST_CLUE = ("The last clue was: {clue}", "{clue}")
    ANSWER = ("The answer is {token}.", "{token}.")
    WOULD_TELL = "That would give it away. First ask: what's the answer?"
    LAST_CALLS = ("The last {count}: {tokens:list}.", "{tokens:list}.")
    SPELLING = ("{token}: {letters:list}.", "{letters:^list}.")
    ALL_CALLED = "{count:#call}: {tokens:list}."
    LEFT_IN_BOX = "{count} left: {tokens:list}."
    COUNT_IN_BOX = "{count} left in the box."
    WHERE = "{word:^} {round}, call {calls}."
    WHERE_OF = "{word:^} {round} of {rounds}, call {calls}."
    PLAYERS_OUT = "Out of this round: {players:and}."
    PLAYING_TO = "We're playing to {target}."
    SCORES_ITS_TOTAL = "It scores the total of its numbers."
    LAST_RESULT = "{players:^and} won {title}, with {points:#point}."
    NO_RESULT = "We haven't finished a game yet."

    # Settings
    VOLUME = "Volume {level}."
    AT_LIMIT = "That's as far as it goes."
    SPEED = "How's this?"
    GAP = "{seconds} seconds between calls."
    GAP_RANGE = "Choose from {least} to {most} seconds."
    GAP_WHEN_TIMED = "{seconds} seconds, once you say: call automatically."
    MANUAL = "I'll wait for next."
    BRITISH_TO_COME = "I need the internet to fetch that voice. I'll change once I have it."
    RULE_CHECK_READBACK = "I check each claim."
    RULE_CHECK_HOST = "The host says whether a claim wins."
    RULE_CALLS_NAME = "I call the names."
    RULE_CALLS_CLUE = "I call only the clues. To hear one's answer, ask: what's the answer?"
    NO_SUCH_RULE = "{title} doesn't have that rule."

    # Decks
    DECK_TOO_SMALL = "{deck:^} is too small for {title}. It would suit theme bingo."
    DECK_CHOSEN = "Deck: {deck}, {count} tokens."
    DECK_NEXT_GAME = "Deck: {deck}, from the next game."
    DECKS = "I have {decks:and}. We're using {deck}."
    LEARN_INTRO = "Read me your tokens, one at a time. At the end, say: that's all."
    LEARN_RESUMED = "We have {count} so far. The last was {token}."
    LEARN_UNFINISHED = "To finish teaching me your tokens, say: learn my box."
    LEARN_NEXT = "Next token?"
    LEARNED = "{token}. {count}."
    LEARNED_ALREADY = "I have {token} already."
    LEARN_BOXFUL = "That's a full box. To finish, say: that's all."
    LEARN_ON_ITS_OWN = "Is {token} a token on its own?"
    LEARN_SKIPPED = "I've left that one out."
    LEARN_MISSED = "Say it again, or say: spell it."
    LEARN_REMOVED = "{token} removed. {count}."
    LEARN_NOT_THERE = "I don't have {token}."
    LEARN_COUNT = "{count} so far."
    LEARN_TOO_FEW = "That's only {count}, and a board needs {least}."
    LEARN_KEPT = "I'll keep those for later."
    LEARN_DONE = "Saved as {deck}: {count} tokens. I'll call those from now on."
    CONFIRM_FORGET = "Forget those {count} and start again?"
    SPELL_INTRO = "Spell it, then say: done."
    SPELLED = "{letters:list}."

    # Held boards
    WHOSE = ("Whose {noun}?", "Whose?")
    DEALT = "{player:^} has a {noun}."
    DEALT_SEVERAL = "{player:^} has {count} {noun}s."
    DEALT_ALL = "Everyone has a {noun}."
    MOST_BOARDS = "I hold up to {most} for each player."
    WHOSE_BOARD = "{player:^}."
    DEAL_TOO_LATE = "{noun:^}s change only before a {word}'s first call."
    BOARD_KEPT = "Same {noun} for {players:and}."
    BOARD_DROPPED = "{player:^} is on cardboard."
    NO_BOARD = "I don't hold a {noun} for {player}."
    NO_BOARDS = "I'm not holding a {noun}. Before a {word}, say: deal me a {noun}."
    HAS_IT = (
        "{player:^} has it: row {row}, column {column}.",
        "{player:^}: row {row}, column {column}.",
    )
    MANY_HAVE_IT = "{count} {noun}s have it."
    HAS_THE_ANSWER = "{player:^} has it."
    HIT = "Yes."
    HIT_FOR = "{player:^}, yes."
    DING = "{dings:^list}."  # Aloud, it is a sound.
    ONE_AWAY = "{player:^} is one away."
    ONE_AWAY_FROM = "{player:^} is one away: {tokens:or}."
    NUDGE = "{player:^}, that's {what}. Shout!"
    LATER_NUDGE = "{player:^}, you have {what}. Shout!"
    READING = "{what:^}: {squares:list}."
    MARKED = "{token} marked"
    IS_AT = "{player:^} has {token} at row {row}, column {column}."
    IS_MARKED = "It's marked."
    NOT_ON_BOARD = "{token} isn't on the {noun}."
    NEEDS = ("{player:^} needs {tokens:and} for the {what}.", "{player:^} needs {tokens:and}.")
    NEEDS_MANY = "{player:^} needs {count} more for the {what}."
    NEEDS_ANY_ONE = "{player:^} needs just one: {tokens:or}."
    OTHERS_AS_CLOSE = ("{count:#other way} would take as many.", "")
    NEEDS_NOTHING = "Nothing: you have the {what}. Shout!"
    UNMARKED = "{player:^} has {count} left to mark."
    YOU_HAVE = "{player:^} has {tokens:and}."
    YOU_HAVE_NONE = "{player:^} has none of those."
    DICTATE_ROW = "Row {row}?"
    DICTATE_MORE = "{tokens:list}. {missing:^} more?"
    DICTATED_ROW = "Row {row}: {tokens:list}."
    DICTATED_TWICE = "{token} is on the board already."
    DICTATED_MISFIT = "{token} can't go in column {column}."
    DICTATED_CLASH = "That row already has a number in the same column as {token}."
    DICTATED_TOO_MANY = "That's more than a row."
    DICTATED_RIGHT = "Is that right?"
    CONFIRM_DROP_ROWS = "Forget the rows so far?"
    DICTATED_SWAP = "{token} in place of {old}."

    # How to play
    OFFER_MORE = "More?"
    HOW_BINGO_GOES = (
        "Everyone has a board. I call things out, and you mark the ones you have. "
        "When you have five in a line, shout bingo, and I'll check it."
    )
    GAMES = (
        "Logo Bingo has brands, for two to four players. "
        "Number bingo uses 75-ball cards, and ninety ball uses British tickets. "
        "A theme has words, such as animals or Christmas."
    )
    HOW_GAMES_DIFFER = "{games} Once you've chosen, ask me again for its rules."

    # Help
    HELP_LOBBY = "You can say: let's play bingo; how do you play; or learn my box."
    HELP_GAME = (
        "Say logo for brands; numbers for 75-ball; ninety ball; or a theme, such as animal bingo."
    )
    HELP_PLAYERS = (
        "Say everyone's names; how many players; same players as last time; I'm on my own; "
        "or: just call."
    )
    HELP_LENGTH = "Say a number of hands, or of points, or just: ready."
    HELP_YES_NO = "Say yes or no."
    HELP_NEXT_ROUND = (
        "Say ready to start. You can also say: how do you play; deal me a board; or undo."
    )
    HELP_PLAY = (
        "Shout when you win. You can also say: next; repeat; hang on; scores; last three; "
        "what wins; call slower; louder; or end the game."
    )
    HELP_UNFINISHED = "For the unfinished game, say: carry on."
    HELP_PAUSED = "Say carry on."
    HELP_PAUSED_GAME = "You can also say: scores; where are we; or end the game."
    HELP_PLAYER = "Say your name or colour, or say cancel."
    HELP_FIRST = "Say who shouted first, or say: don't know."
    HELP_CLAIM_TYPE = "Say where it is: top row, second column, diagonal or four corners."
    HELP_READBACK = "Read out your tokens, or your card's number. To withdraw, say cancel."
    HELP_CONFIRM = "Say yes or no, or read them again. To withdraw, say cancel."
    HELP_HOST = "Ask me: have we had, and a call. Then say yes for a win, or no."
    HELP_PATTERNS = "For a pattern, say: four corners this time; or which patterns?"
    HELP_DRAWING = "Name each one that you draw. If I get it wrong, say no, and name it again."
    HELP_CLUES = "For a clue's answer, ask: what's the answer?"
    HELP_BY_EAR = (
        "About your {noun}, ask: have I got that one; how am I doing; or what have I marked? "
        "For your hits, say: tell me the place; just say yes; just beep; or only when I'm one away."
    )
    HELP_SPARES = "Say yes or no. Or say: I'll read them."
    HELP_OTHERS = "If you've won too, say your name. If nobody has, say no."
    HELP_DICTATION = "Read each row from the left. You can say: no; read them back; or cancel."
    HELP_LEARN = "Say a token. Or say: remove that; read them back; spell it; or that's all."
    HELP_SPELL = "Say letters, or alpha, bravo and so on. No takes one back. Then say: done."
    CAN_DO = ("I can repeat, pause or give the scores. For more, say help.", "Try saying help.")


VERDICTS = frozenset(
    {
        Line.VALID,
        Line.VALID_TOTAL,
        Line.PRIZE_WON,
        Line.PRIZE_SHARED,
        Line.AWARDED,
        Line.LATE,
        Line.FALSE_AND_OUT,
        Line.FALSE_PLAY_ON,
        Line.WINNER,
        Line.JOINT_WINNERS,
    }
)
ESSENTIAL = VERDICTS | {Line.LATER_NUDGE}
"""Lines that are finished even if somebody talks over them."""
