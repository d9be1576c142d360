# What players can say. The same sentences feed the recogniser and parse what comes back.
#
# Templates are hassil's: (a|b) is a choice, [a] is optional, <a> is a rule from `rules`.
# {a} is a slot: one of lists.yaml, or token, player, source, owner, departed, seat, deck, theme,
# group, pattern, shout, colour, chosen_colour, number, no_such_ball, hundreds or thousands, which the game
# fills in; or name, newcomer, newcomer_is, spelled or stranger, which take names as they are
# written (see language/names.py).
# An entry gives an `act` (see dialogue/command.py) and may add a `value`, a `place`, a `number`,
# a `flag`, a `role` (see language/grammar.py) or a `when`: what the game must have.

rules:
  got: (i've got|i have|i got|we've got|got)
  amount: ({number}|{hundreds} [[and] {number}])
  whose: (my|the|{owner})
  introduction: ((it's|this is) {stranger}|{stranger} here)
  shall_we: (let's|let us|can we|shall we)
  colour_choice: >-
    ({newcomer} (is|as|has|will be) {chosen_colour}|{newcomer_is} {chosen_colour}|{chosen_colour} is {newcomer})
  how_to_play: how do (you|i|we) play
  rounds: (round|rounds|hand|hands)
  ninety: (ninety ball|ninety balls|british|english|housie)
  numbers: (number|numbers|seventy five ball|american)
  people: (player|players|people|children|kids|pupils|students|residents)
  board: (board|card|ticket)
  boards: (boards|cards|tickets)
  a_pattern: "[the|a|an] {pattern}"
  in_turn: "{pattern} then [the|a] {pattern} [then [the|a] {pattern}]"
  taglines: (taglines|tag lines|slogans|nicknames)
  read_my: (what's in|read) (my|the)
  machine: (you|the computer|the speaker)
  league: "[the] league [table]"
  when: "[for|in] {period}"

groups:
  wake:
    - {act: start, role: waking, say: ["<shall_we> play bingo"]}
    - {act: start, role: waking, value: logo, say: ["<shall_we> play logo bingo"]}
    - {act: start, role: waking, value: numbers, say: ["<shall_we> play (number|numbers) bingo"]}
    - {act: start, role: waking, value: ninety, say: ["<shall_we> play (ninety ball [bingo]|housie)"]}
    - {act: start, role: waking, value: theme, say: ["<shall_we> play (theme|{theme}) bingo"]}

  game:
    - act: start
      value: logo
      say: ["[[let's] play] (logo|logos|brands) [bingo]"]
    - act: start
      value: numbers
      say: ["[[let's] play] (<numbers>|seventy five) [bingo]"]
    - {act: start, value: ninety, say: ["[[let's] play] (ninety|<ninety>) [bingo]"]}
    - {act: start, value: theme, say: ["[[let's] play] (theme|a theme|themes|{theme}) [bingo]"]}
    - act: start
      say: [play bingo, let's play, start a game, new game]
    - {act: start, flag: stranger, say: ["[<shall_we>] play {stranger} bingo"]}

  # In the order in which the caller offers them.
  game_by_position:
    - {act: start, value: logo, say: ["the first [one]"]}
    - {act: start, value: numbers, say: ["the second [one]"]}
    - {act: start, value: ninety, say: ["the third [one]"]}
    - {act: start, value: theme, say: ["the (fourth|last) [one]"]}

  bare_start:
    - {act: start, say: ["[let's] (start|begin)", start the game]}

  # The game, in a set-up that goes on to say more.
  opening:
    - {act: start, say: ["<shall_we> play bingo", "[play] bingo (for|with)"]}
    - {act: start, value: logo, say: ["[[<shall_we>] play] logo bingo", "(logo|logos) (for|with)"]}
    - act: start
      value: numbers
      say: ["[[<shall_we>] play] <numbers> bingo", "numbers (for|with)"]
    - act: start
      value: ninety
      say: ["[[<shall_we>] play] (ninety ball|<ninety> bingo) [for|with]"]
    - {act: start, value: theme, say: ["[[<shall_we>] play] (theme|{theme}) bingo [for|with]"]}

  # The rest of what makes a game. Each may stand alone, or come in a set-up with more.
  tailoring:
    - act: pattern
      say: ["play for <a_pattern>", "{pattern} (pattern|this time)", "<in_turn>"]
    - {act: pattern, value: surprise, say: ["surprise (us|me)"]}
    - act: grid
      say: ["[on [a]] {number} by {side} [grid|board|boards]"]
    - {act: grid, value: free, say: ["[with a] free (centre|center)"]}
    - act: opponents
      value: alone
      say: ["[i'm] (on my own|by myself)", "i'm (alone|playing alone)"]
    - act: opponents
      say:
        - "[play] against <machine>"
        - (and|with) the computer
        - "[with|[play] against] {number} (opponent|opponents)"
    - {act: just_call, say: ["just call [the numbers]", "just calling", no players]}

  rules_in_passing:
    - {act: rule, value: calls=clue, say: ["with [just] [the] clues"]}
    - {act: rule, value: check=host, say: [with the host checking, the host checks]}

  tailoring_alone:
    - act: pattern
      say:
        - "(let's|can we) (play|do|play for) <a_pattern> [pattern] [this time|next]"
        - "[the|a] {pattern} (this time|next|next time|this hand|this round)"
        - "(change the pattern to|the pattern is|play) <a_pattern>"
        - "[let's] play <in_turn>"
        - "[<shall_we>] play {pattern} bingo"
        - change the pattern
    - {act: pattern, value: surprise, say: ["[a] (surprise|random) pattern", pick a pattern]}
    - act: which_patterns
      say: ["(which|what) patterns [are there|do you have|have you got]", "list [the] patterns"]
    - {act: which_patterns, value: all, say: ["[read] all the patterns"]}
    - act: which_patterns
      say: ["(what's|what is|describe) <a_pattern> [pattern]", "what does <a_pattern> look like"]
    - {act: grid, value: full, say: ["no free (centre|center|space)"]}
    - act: opponents
      value: alone
      say: ["it's (just|only) me", "(i am|i'm playing) (on my own|by myself)"]
    - act: opponents
      say: ["(let's|can i|i want to) play against <machine>", play with me, give me an opponent]
    - {act: opponents, number: 0, say: [no opponents]}
    - {act: just_call, say: ["just call (them|the balls|for us)", "don't keep score"]}

  bare_pattern:
    - {act: pattern, say: ["<a_pattern>"]}

  next_pattern:
    - act: pattern
      when: patterns
      say: ["{pattern} next (time|hand|round)", "{pattern} this time", "change the pattern to {pattern}"]
    - {act: pattern, value: surprise, when: patterns, say: [surprise us]}
    - {act: which_patterns, when: patterns, say: ["(which|what) patterns [are there]"]}

  rematch:
    - {act: play_again, say: ["[let's] play again", same again]}

  household:
    - act: play_again
      value: same_players
      say: ["[the] same (players|people) [as (last time|before)|again]", same as last time,
            same as last week]
  known_group:
    - {act: group, say: ["[it's|we're|this is] [the] {group}"]}
  groups:
    - {act: group, value: none, say: [no group]}
    - {act: which_groups, say: ["(which|what) groups [are there|do you know]"]}

  player_count:
    - act: player_count
      say: ["<amount> <people>", "[there are] {number} of us", "a (class|group) of {number}"]

  bare_count:
    - {act: player_count, when: open_table, say: ["[about] <amount>"]}

  newcomers:
    - {act: players, when: colours, say: ["[i'm] {colour}"]}
    - {act: players, say: ["<colour_choice>"]}
    - {act: players, say: ["[i'm|i am|my name is|my name's|call me] {newcomer}"]}

  # Before the caller has asked who is playing, only what is plainly a name counts as one.
  guests:
    - {act: players, say: ["{colour}", "<colour_choice>", "[i'm] {name}", "my name is {newcomer}"]}

  list_words:
    - {act: me_too, role: me_too, say: [me, myself]}
    - say: [the players are, we are, we're, are playing, is playing, there's, for, with, just, my]
    - say: [hello, hi, dear]

  renaming:
    - act: players
      say:
        - "[no] [it's] {newcomer} not {source}"
        - "[no] not {source} [it's] {newcomer}"
        - "(change|rename) {source} to {newcomer}"
        - "{source} (is spelled|is spelt|should be) {newcomer}"
    - {act: players, flag: spelled, say: ["[no] [it's] [spelled|spelt] {spelled}"]}
    - {act: spell, say: ["[i'll|let me] spell (it|a name|my name|{player})"]}

  unseating:
    - {act: leave, say: ["[no] not {player}"]}

  second_thoughts:
    - {act: players, role: renaming, say: ["no [it's] {name}", "sorry it's {name}"]}
    - {act: players, when: colours, say: ["[and|no] <colour_choice>"]}
    - {act: join, say: ["add {newcomer}", "and {name} [too]"]}

  joining:
    - act: join
      when: open_table
      say:
        - add {name}
        - add player {newcomer}
        - "{newcomer} (joins|is joining|has joined|wants to join|wants to play) [the game]"
    - act: join
      when: colours
      say: ["add {colour}", "{colour} (joins|is joining|is playing [too])"]
    - {act: join, say: ["{departed} (is back|joins)"]}
    - act: leave
      say:
        - "{player} (leaves|is leaving|has left) [the game]"
        - "{player} (isn't|is not) playing"
        - remove {player}
    - {act: leave, flag: for_good, say: ["{player} has left the (club|group)"]}

  length:
    - act: rounds
      say: ["[[let's] play|just] {number} <rounds>"]
    - act: target
      say:
        - "[[play|first] to] (<amount>|{thousands} [[and] {hundreds}]) points"
        - "[[play|first] to] ({hundreds}|{thousands})"
        - points

  bare_length:
    - {act: rounds, say: ["{number}"]}

  ready:
    - act: ready
      say: ["[(we're|we are) [all]|i'm|all] ready", "let's (go|start)", start, eyes down, next round, next hand]

  bare_ready:
    - {act: ready, say: [ready]}
  go:
    - {act: ready, say: ["go [ahead]", go on then, begin]}

  assent:
    - {act: ready, flag: assent, say: ["yes [please]", yeah, yep, okay, ok]}

  next:
    - act: next
      say: ["next [one|call|token|number]"]

  draws:
    - act: drawn
      say:
        - (we've|i've|we have|i have) (drawn|pulled out) [number] {token}
        - (we|i) (drew|pulled out) [number] {token}
        - (we've|i've|we have|i have|we|i) (pulled|picked) [number] {token} out [of the (bag|box)]
        - (the next one is|next is|next up is) [number] {token}
  bare_draws:
    - {act: drawn, flag: unprefaced, say: ["[it's|and|next] {token}", "number {token}"]}
    # A caller gives the nickname or the digits too.
    - {act: drawn, flag: unprefaced, when: tickets, say: ["{token} {token}"]}
  mending_draws:
    - act: drawn
      flag: corrects
      say: ["(no|sorry) [it's|it was|i said|we drew] {token}", "i (said|meant) {token}"]
    - {act: drawn, role: swap, say: ["[no] [it's|it was] {token} not {token}"]}
    - act: uncall
      say: ["(take back|put back|we didn't draw) {token}", take back the last call]
  shouts:
    - act: bingo
      say: ["[<got> [a]|that's [a]] bingo"]
    - act: bingo
      say: ["<got> [a|the] {place}", "<got> a line {place}"]
    - {act: bingo, place: line, say: ["[a] line"]}
    - {act: bingo, when: no_race, say: [house, housie]}
    - {act: bingo, when: tickets, say: ["[<got>] two lines", "[<got>] one line", first five]}
    - {act: bingo, when: patterns, say: ["[<got> [a|an|the]] {shout}"]}
    - act: full_house
      say: ["[<got> [a]|that's a|a] full house"]
    - {act: full_house, when: race, say: [house, housie]}

  cries:
    - act: bingo
      say: ["(i've|i have|i) won", "({owner} got|{player} has) (a {place}|[a] bingo)"]
    - {act: bingo, when: race, place: corners, say: [four corners]}
    - {act: full_house, say: ["({owner} got|{player} has) a full house"]}
    # The name is no player's, which must not cost the shout.
    - {act: bingo, flag: stranger, say: ["(bingo|line) <introduction>"]}
    - {act: bingo, flag: stranger, when: no_race, say: ["house <introduction>"]}
    - {act: full_house, flag: stranger, say: ["full house <introduction>"]}
    - say: ["yes", wait, stop, hang on, over here, "it's me", i think]

  late_names:
    - {act: players, say: ["[it's|it was|that was] {player}"]}
    - {act: move_win, say: ["no [it's] {player}"]}
  moving:
    - {act: move_win, say: ["no (it|that) was {player}", "(it|that) was {player} not {source}"]}

  not_players:
    - {act: players, role: retraction, say: ["not {player}"]}

  short_places:
    - {act: claim_type, place: row 1, say: ["[the] top"]}
    - {act: claim_type, place: row last, say: ["[the] bottom"]}

  players:
    - act: players
      say: ["[it's|it was|this is|i'm|i am|that was|for] {player}", "{player} (here|did)"]
    - {act: players, role: me_too, say: ["{player} [has one] (too|as well)"]}

  seats:
    - {act: players, say: ["[it's|it was|i'm] [number] {seat}"]}

  first:
    - act: players
      say: ["{player} (was|was first|first)"]

  me_too:
    - act: me_too
      role: me_too
      say: [me too, me as well, and me, so have i, same here, "<got> (one|it) (too|as well)"]
    - {act: me_too, say: ["[it's|it was] me"]}

  dont_know:
    - {act: dont_know, say: ["[we|i] don't know", "[we're|i'm] not sure", no idea]}

  dead_heat:
    - act: dont_know
      say:
        - "[we|i] (can't say|can't tell|couldn't tell)"
        - "[at the] same time"
        - "[it's a|it was a|a] (tie|draw|dead heat)"
        - (toss|flip) a coin
        - together
        - both [of us]

  nobody:
    - act: "no"
      say:
        - "[no] (nobody|no one) [else]"
        - "[no] (none|neither) [of them|of those]"
        - "[no] that's (all|it|everyone)"
        - "[no|nope] (just|only) me"

  places:
    - act: claim_type
      say: ["[it's|on|in|with] [a|the|my] {place}"]

  cards:
    - act: card
      say: ["[on] card [number] <amount>"]
    - {act: card, when: tickets, say: ["[on] ticket [number] <amount>"]}
    - {act: card, flag: same_card, say: ["[on] [the] same card"]}
    - {act: card, flag: same_card, when: tickets, say: ["[on] [the] same ticket"]}

  tokens:
    - act: tokens
      say: ["{token}"]
    - {act: tokens, role: retraction, say: ["(not|instead of) {token}"]}

  free_space:
    - {act: tokens, when: free_space, role: free_space, say: ["[the] free [space|square]"]}
    - {when: tickets, say: [on its own, all the]}
    - {when: balls, say: [number, "{no_such_ball}"]}

  answers:
    - act: "yes"
      say: ["yes [it is|it does|i did|i have|please]", yeah, yep, yup, correct, that's right]
    - {act: "yes", flag: past, say: [yes it was]}
    - act: "no"
      say:
        - no [it isn't|it's not|it doesn't|they're not|thanks|thank you]
        - no i (didn't [say that]|haven't|don't [have them])
        - (nope|nah|wrong|that's wrong)

  about_tokens:
    - {act: "yes", say: [it is, it does, i did]}
    - {act: "yes", flag: past, say: [it was]}
    - {act: "no", say: [it isn't, it is not, it's not, it wasn't, it doesn't, i didn't]}

  rulings:
    - {act: "yes", say: ["[yes] (it's|that's) a win", "[yes] same ticket"]}
    - {act: "no", say: ["[it's] not a win", no win, "[no] (a different|another|different) ticket"]}

  end_of_read_back:
    - {act: done, when: patterns, say: ["[yes] that's (all|it|all of them)"]}

  go_ahead:
    - act: "yes"
      say: [okay, ok, sure, go ahead, "go on [then]", do it, that's fine, "[play] again", another game]

  more:
    - {act: "yes", say: ["[tell me] more"]}

  corrections:
    - role: correction
      say: [sorry, i mean, i meant, i said, no wait, "no"]

  fillers:
    - say: [and, um, er, erm, uh, oh, then, please, okay, ok, also, finally, "<got>", yay]
    # "Uh huh" and "uh uh" sound too alike for a verdict to hang on either.
    - say: [actually, well, hmm, uh huh, uh uh, mm hmm]
    - say: [it's, it was, they're, they are]

  read_all:
    - act: read_all
      say: ["(i'll|let me|can i|i want to) read (them|my board) [all] [out]", read them all]

  editing:
    - act: remove
      say: ["(remove|delete|scratch) (that|that one|the last one)", "(remove|delete) {token}"]
    - act: read_back
      say: ["read (them|it|that) back", what have you got, "what have we got [so far]"]

  counting:
    - act: how_many_left
      say: ["how many [is that|so far|have (we|i) got]"]

  done:
    - act: done
      say: ["that's (all|it|everyone|the lot)", "[all|i'm|we're] (done|finished)", nobody else]

  spell:
    - act: spell
      say: ["[i'll|let me] spell (it|one|that)", spell, spelling]

  letters:
    - act: letters
      say: ["{letter}", "double {doubled}"]

  everywhere:
    - act: repeat
      say:
        - "[can you] repeat [that]"
        - pardon
        - say [that|it] again
        - what was that
        - what did you say
        - come again
        - i didn't catch that
    - act: help
      say: [help, help me, what can i say, what do i say, "what [do i do] now"]
    - act: pause
      say: ["pause [the game]", "(hang|hold) on [a (minute|second|sec)]", "wait [a (minute|second)]",
            "just a (minute|second|moment)", stop calling, stop]
    - act: carry_on
      say: [carry on, go on, continue, "resume [the game]", keep going, play on]
    - act: cancel
      say: ["cancel [that]", "(only|just) (joking|kidding)", never mind, forget it, my mistake,
            false alarm, "[i] withdraw", i take it back]
    - act: undo
      say: ["undo [that|the last verdict]", take that back]
    - act: scores
      say: ["[the] (score|scores)", "(what's|what is) the score", what are the scores,
            "(who's|who is) (winning|in the lead)", "(what's|what is) <whose> score",
            "how many points (have i got|do i have|has {player} got|does {player} have)"]
    - act: louder
      say: [louder, speak up, "[turn the] volume up", turn it up, "(raise|turn up) the volume"]
    - act: quieter
      say: [quieter, "[turn the] volume down", turn it down, "(lower|turn down) the volume",
            not so loud]
    - {act: talk_faster, say: ["(talk|speak) (faster|quicker)", faster]}
    - {act: talk_slower, say: ["(talk|speak) (slower|[more] slowly)", slower]}
    - act: end_game
      say: ["(end|stop|quit|finish|abandon) [the|this] game", stop playing]
    - act: restart
      say: ["restart [the game]", "[start a] new game"]
    - {act: restart, flag: local, say: ["start (again|over)"]}

  # Between calls these words are about the pace, and anywhere else about the voice.
  pace:
    - {act: call_faster, say: [faster]}
    - {act: call_slower, say: [slower]}

  options:
    - {act: set_volume, say: ["volume {number}"]}
    - {act: call_faster, say: ["(call|go) (faster|quicker)", speed up]}
    - {act: call_slower, say: ["(call|go) (slower|more slowly)", slow down]}
    - act: set_gap
      say:
        - "[call] every {number} seconds"
        - "{number} seconds (between calls|apart)"
        - "[set [the]] (gap|pace) [to|of] {number} [seconds]"
        - wait {number} seconds between calls
    - {act: set_timed, value: "on", say: [call automatically, "(timed|automatic) calls"]}
    - {act: set_timed, value: "off", say: [wait for next, "manual (calls|pace)", call manually]}
    - {act: switch, value: taglines=on, say: ["[turn] <taglines> on"]}
    - act: switch
      value: taglines=off
      say: ["[turn] <taglines> off", "(no|turn off) <taglines>"]
    - act: switch
      value: twice=on
      say: ["say (each call|every call|calls|everything|it) twice", "call [everything] twice"]
    - act: switch
      value: twice=off
      say: ["say (each call|every call|calls|everything|it) once", "call [everything] once"]
    - {act: switch, value: brief=on, say: ["[use] (short|brief) (wording|replies)", be brief]}
    - {act: switch, value: brief=off, say: ["[use] (full|long) (wording|replies)"]}
    - {act: switch, value: nudge=on, say: ["[turn] (nudge|nudges) on", nudge me, turn on nudges]}
    - act: switch
      value: nudge=off
      say: ["[turn] (nudge|nudges) off", "(no|turn off) nudges", don't nudge me]
    - {act: switch, value: british=on, say: ["[use (a|the)] british (voice|accent)"]}
    - {act: switch, value: british=off, say: ["[use (an|the)] (american|usual) (voice|accent)"]}
    - {act: rule, value: caller=rotate, say: [rotate the caller, "take turns (calling|as caller)"]}
    - {act: rule, value: caller=speaker, say: [the speaker calls, everyone plays every round]}
    - {act: rule, value: bingos=each, say: ["one bingo (each|per player|for each player)"]}
    - {act: rule, value: bingos=one, say: ["one bingo (a|per) round"]}
    - {act: rule, value: late=allow, say: ["allow late (claims|calls|bingos)"]}
    - {act: rule, value: late=refuse, say: ["(refuse|no) late (claims|calls|bingos)"]}
    - act: rule
      value: false-call=warn
      say: ["warn (for|on) false calls", "false calls (get|are) [just] a warning"]
    - act: rule
      value: false-call=out
      say: ["false calls (are out|put you out)", out for false calls]
    - act: rule
      value: check=host
      say: ["the host (checks|decides|judges)", "(i'll|we'll) check (the claims|claims|the cards)"]
    - {act: rule, value: check=readback, say: ["you check (the claims|claims|the cards)"]}
    - {act: rule, value: calls=clue, when: clues, say: ["(call|give) [the] clues", clues only, clues on]}
    - {act: rule, value: calls=name, when: clues, say: ["call [the] (names|answers)", clues off]}
    - {act: rule, value: draws=table, say: ["(we'll|i'll) (draw|do the (draw|drawing))"]}
    - {act: rule, value: draws=speaker, say: ["you (draw|do the (draw|drawing))"]}
    - {act: rule, value: columns=used, when: letters, say: ["skip [the] unused columns"]}
    - {act: rule, value: columns=all, when: letters, say: [call every column]}
    - {act: which_rules, say: ["what are the [house] rules", house rules]}

  teaching:
    - act: how_to_play
      say: ["<how_to_play> [bingo|this]", how does it work, explain the rules]
    - {act: how_to_play, value: logo, say: ["<how_to_play> logo bingo"]}
    - {act: how_to_play, value: numbers, say: ["<how_to_play> number bingo"]}
    - {act: how_to_play, value: ninety, say: ["<how_to_play> ninety ball [bingo]"]}
    - {act: how_to_play, value: theme, say: ["<how_to_play> theme bingo"]}

  claim_questions:
    - &have_we_had
      act: have_we_had
      say: ["have we had {token} [yet]", "(has {token} been|was {token}) called [yet]",
            "did you (call|say) {token}"]
    - &last_call
      act: last_calls
      number: 1
      say: ["[what was the|repeat the] last (call|one|number|token)"]
    - &what_wins
      act: what_wins
      say: [what wins, what are we playing for]
    - &the_pattern {act: what_wins, when: patterns, say: ["(what's|what is) the pattern"]}
    - &answer
      act: answer
      when: clues
      say: ["(what's|what is|what was|tell us) the answer", "[the] answer"]

  questions:
    - *have_we_had
    - *last_call
    - *what_wins
    - *the_pattern
    - *answer
    - act: last_calls
      say: ["[what were the|read the] last {number} [calls]"]
    - {act: spell, say: ["[how do you] spell (that|{token})"]}
    - act: all_called
      say: ["[read] everything called", "(what's|what has) been called", what have we had,
            "[read] all the calls"]
    - act: whats_left
      say: ["(what's|what is) (left|still) [in the box]"]
    - act: where_are_we
      say: ["where are we [up to]", "(what|which) (round|hand) is (it|this)"]

  history:
    - act: last_result
      say: ["who won (last time|the last game)"]
  record:
    - {act: last_result, say: ["who won [in] {period}"]}
    - act: league
      say: ["<league> [for [the] {group}] [<when>]", "who's won the most [<when>]"]
    - {act: league, say: ["(how's|how is|where's|where is) {name} [doing] in the league"]}
    - act: past_winners
      say: ["[the] past winners [for [the] {group}] [<when>]"]

  # The surest ways to ask for the table's powers. The intent model knows many more.
  powers:
    - {act: let_off, say: ["let {player} off", "let {player} back in"]}
    - {act: give_points, say: ["give {player} <amount> points"]}
    - {act: dock_points, say: ["take <amount> points (off|from) {player}"]}
    - {act: last_round, say: [make this the last round]}
    - {act: more_rounds, number: 1, say: [one more round]}
    - {act: replay_round, say: ["replay (this|the) (round|hand)"]}
    - {act: assign_card, say: ["({player} has|give {player}|i've got|i have) (card|ticket) [number] <amount>"]}
    - {act: who_is_playing, say: ["(who's|who is) playing"]}
    - {act: who_is_out, say: ["(who's|who is) out"]}
  saving:
    - {act: stop_for_now, say: ["save (it|the game)", stop for now]}
  going_back:
    - {act: go_back, say: ["go back to (the|our) last game"]}
  prizes:
    - {act: prizes, when: tickets, say: ["[just] play for {prize} and {prize}"]}
    - {act: skip_prize, when: tickets, say: ["skip {prize}"]}
  award:
    - act: award
      say: ["give {player} the (bingo|line|win)", "give the bingo to {player}",
            "give {player} [the|a] {place}"]
    - act: award
      value: full_house
      say: ["give {player} the full house", "give the full house to {player}"]

  decks:
    - act: learn
      say: ["learn (my|our|a new) (box|deck|tokens)"]
    - act: choose_deck
      say: ["(use|play with|switch to|choose) [the] [deck] {deck}",
            "(use|play with|switch to|choose) [the] {deck} (deck|theme|one)"]
    - act: which_decks
      say: ["(which|what) (decks|themes) [are there|do you have|have you got]", "list [the] decks",
            "(which|what) deck is this"]
    - {act: which_games, say: ["(which|what) games [are there|do you have|have you got]"]}

  dealing:
    - act: deal
      say: ["(deal|give) (me|{player}) a [new] <board>", "deal a [new] board [(to|for) {player}]",
            "(deal|give) (me|{player}) {number} <boards>",
            "deal {player} and {player} (a board|boards)"]
    - {act: deal, value: everyone, say: ["deal (everyone|everybody) a [new] <board>"]}
    - {act: deal, value: another, say: ["(deal|give) (me|{player}) another <board>"]}
    - {act: deal, number: 6, when: tickets, say: ["(deal|give) (me|{player}) a strip"]}
    - {act: dictate, value: another, say: ["dictate another <board> [for {player}]"]}
    - {act: dictate, when: tickets, say: ["[i'll|let me] dictate (<whose>|a) ticket"]}
    - {act: keep_board, when: tickets, say: ["(keep <whose>|same) (ticket|tickets)"]}
    - {act: drop_board, when: tickets, say: ["(drop|forget) <whose> (ticket|tickets)"]}
    - act: dictate
      say: ["[i'll|let me|i want to] dictate (<whose>|a|my own) (board|card)", "dictate a board for {player}",
            "{player} (will dictate|dictates|wants to dictate) [a board]",
            "(i'll|let me) (read|tell) you my board"]
    - act: keep_board
      say: ["keep (<whose>|our|the same) (board|boards)", "same (board|boards)"]
    - act: drop_board
      say: ["(drop|forget) <whose> board", "(i'm|{player} is) on cardboard"]

  looking_after:
    - act: look_after
      say:
        - (i'm|i am|{player} is) (blind|partially sighted)
        - i can't see my <board>
        - "[can you] look after (mine|my <board>|{owner} <board>)"

  by_ear:
    - act: keep_board
      say: ["(have you still got|do you still have) (my|{owner}) <board>"]
    - {act: hits, value: place, say: ["tell (me|{player}) the place"]}
    - {act: hits, value: "yes", say: ["just say yes [for {player}]"]}
    - {act: hits, value: sound, say: ["just (beep|make a sound) [for {player}]"]}
    - {act: hits, value: near, say: ["only [tell me] when i'm one away"]}

  boards:
    - act: read_board
      say: ["[{player}] read [<whose>] {place}", "read [my] {place} for {player}",
            "[{player}] read <whose> [whole] (board|card)",
            "read <whose> {ordinal} (board|card)"]
    - act: read_board
      when: tickets
      say: ["[{player}] read <whose> (ticket|tickets)", "read <whose> {ordinal} ticket"]
    - act: read_board
      say: ["what's (in|on) my {place}", "what's on my [{ordinal}] <board>"]
    - {act: read_board, when: letters, place: column 1, say: ["<read_my> b column"]}
    - {act: read_board, when: letters, place: column 2, say: ["<read_my> i column"]}
    - {act: read_board, when: letters, place: column 3, say: ["<read_my> n column"]}
    - {act: read_board, when: letters, place: column 4, say: ["<read_my> g column"]}
    - {act: read_board, when: letters, place: column 5, say: ["<read_my> o column"]}
    - act: where_is
      say: ["[{player}] (where is|where's) {token}", "(where is|where's) {token} (for {player}|on <whose> board)",
            "(do i have|have i got|does {player} have|has {player} got) {token}"]
    - act: where_is
      say: ["[{player}] (have i got|do i have) that [one]", "has {player} got that [one]"]
    - act: what_do_i_need
      say: ["[{player}] (what do i need|how am i doing)", "what does {player} need"]
    - act: what_is_marked
      say: ["[{player}] what have i [got] marked", "what has {player} [got] marked"]
    - act: how_many_left
      say: ["[{player}] how many [are|have i got|do i have] left", "how many (has|does) {player} [got|have] left"]
    - act: what_did_i_miss
      say: ["[{player}] what (did i miss|have i missed)", "what did {player} miss"]
