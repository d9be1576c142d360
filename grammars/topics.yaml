# What is listened for in each state of the conversation, as groups from sentences.yaml.
#
# commands     must be the whole utterance.
# pieces       may be strung together in one breath, in any order.
# after_claim  more commands, from a claim until the next draw, or before a game's first call.
# table_draws  more commands, while the table draws from its own box.
# needs        a string of pieces counts only if it holds one of these acts.
# reading      players are reading out tokens, so a word that is also a token's name is the token.
# listing      players are being named, so a list of them survives a word that is not understood.

idle:
  commands: [wake]

lobby:
  commands:
    [wake, game, bare_start, rematch, household, everywhere, options, teaching, decks, history,
     tailoring, tailoring_alone, going_back, bare_ready, looking_after, groups, record]
  pieces: &one_breath
    [opening, tailoring, bare_pattern, rules_in_passing, guests, list_words, household,
     player_count, length, known_group, fillers]
  needs: [start, group]

game:
  commands:
    [wake, game, bare_start, rematch, household, everywhere, options, teaching, decks, history,
     dont_know, tailoring_alone, game_by_position, looking_after, groups, record]
  pieces: *one_breath

players:
  commands:
    [wake, done, ready, joining, renaming, unseating, everywhere, options, teaching, decks,
     dont_know, tailoring_alone, bare_count, looking_after, groups]
  pieces: &seating
    [newcomers, list_words, household, player_count, length, opening, tailoring, answers,
     known_group, corrections, fillers]
  listing: true

length:
  commands:
    [wake, bare_length, done, ready, go_ahead, joining, renaming, unseating, everywhere, options,
     teaching, dont_know, tailoring_alone, looking_after]
  pieces: *seating
  listing: true

resume:
  commands: [wake, go_ahead, ready, everywhere, history, looking_after, record]
  pieces: [answers, fillers]

next_round:
  commands:
    [ready, go, assent, next, wake, pace, everywhere, options, teaching, questions, history, decks,
     length, joining, dealing, boards, award, tailoring, tailoring_alone, moving, powers, saving,
     going_back, prizes, looking_after, by_ear, groups, known_group, record]
  pieces: [shouts]
  after_claim: [renaming, second_thoughts, bare_pattern, opening]
  table_draws: [draws]

play:
  commands:
    [next, ready, wake, pace, everywhere, options, teaching, questions, history, joining, dealing,
     boards, award, next_pattern, powers, saving, prizes, looking_after, by_ear]
  pieces:
    [shouts, cries, players, places, cards, tokens, free_space, corrections, fillers]
  needs: [bingo, full_house]
  after_claim: [late_names, moving]
  table_draws: [draws, bare_draws, mending_draws]

paused:
  commands:
    [next, ready, go, wake, pace, everywhere, options, teaching, questions, history, joining,
     boards, award, next_pattern, powers, saving, prizes, looking_after, by_ear]
  pieces:
    [shouts, cries, players, places, cards, tokens, free_space, corrections, fillers]
  needs: [bingo, full_house]
  table_draws: [draws, mending_draws]

player: &claiming
  commands: [everywhere, claim_questions, award, nobody, seats, dont_know]
  pieces: &claim_pieces
    [shouts, players, me_too, not_players, places, cards, tokens, free_space, answers,
     corrections, fillers]

first:
  commands: [everywhere, award, seats, dont_know, dead_heat]
  pieces: [players, first, me_too, shouts, places, tokens, answers, corrections, fillers]

claim_type:
  commands: [everywhere, claim_questions, award, about_tokens, short_places, dont_know]
  pieces: *claim_pieces

readback:
  commands: [everywhere, claim_questions, award, editing, end_of_read_back, dont_know]
  pieces: *claim_pieces
  reading: true

confirm:
  commands:
    [everywhere, claim_questions, award, about_tokens, rulings, end_of_read_back, dont_know]
  pieces: *claim_pieces
  table_draws: [draws]

spares:
  commands: [everywhere, claim_questions, award, about_tokens, read_all, nobody, dont_know]
  pieces: *claim_pieces

others: *claiming

go_ahead:
  commands: [go_ahead, more, wake, ready, everywhere, teaching, saving]
  pieces: [answers, shouts, fillers]

again:
  commands:
    [wake, go_ahead, rematch, household, ready, everywhere, options, teaching, decks, history,
     opening, tailoring, tailoring_alone, moving, looking_after, groups, known_group, record]
  pieces: [answers, fillers]

whose:
  commands: [everywhere, seats, nobody]
  pieces: [players, shouts, corrections, fillers]

dictation:
  commands: [everywhere, editing, done]
  pieces: [tokens, free_space, places, answers, corrections, fillers]
  reading: true

learn:
  commands: [everywhere, editing, done, spell, counting]
  pieces: [tokens, answers, corrections, fillers]
  reading: true

spell:
  commands: [everywhere, editing, done]
  pieces: [letters, answers]
