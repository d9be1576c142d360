# Model-written. What the placeholders are filled with, besides the lists in grammars/ and decks/.
kin: [Mum, Mom, Dad, Mummy, Mommy, Daddy, Nana, Nan, Nanny, Gran, Granny, Grandma, Grandad, Grandpa,
  Granddad, Gramps, Pop, Pops, Papa, Mama, Mam, Ma, Pa, Nonna, Nonno, Oma, Opa, Abuelo, Nani, Dadi,
  Yaya, Bubbe, Mamaw, Auntie, Mother, Father, Sis, Babcia, Amma, Baba, Lola, Grammy]
titles: [Auntie, Auntie, Aunt, Aunty, Uncle, Uncle, Grandma, Grandpa, Grandad, Nana, Granny, Cousin,
  Other, Big, Little, Old, Young, Baby, Sister, Brother, Father, Nurse, Miss, Captain, Coach, Tia]
honorifics: [Mr, Mr, Mrs, Mrs, Miss, Ms, Dr, Doctor, Reverend, Major, Professor]
surnames: [Smith, Jones, Khan, Singh, Okafor, Nguyen, Garcia, O'Brien, McDonald, Brown, Green, Taylor,
  Wilson, Kowalski, Chen, Ali, Murphy, Evans, Cohen, Da Silva, Van Dyke, Baker, Wood, Hill, Kim, Shah,
  Lopez, Rossi, Adeyemi, Thompson, Fletcher, Bell, King, Price, Sharma, Higgins, Pemberton, Wu]
nicknames: [Tiny, Bubbles, Ace, Chief, Boss, Sparky, Lucky, Peanut, Bean, Red, Ginger, Smudge, Bear, JJ,
  DJ, TJ, Spider-Man, Batman, Hope, Faith, Joy, Summer, River, Sky, Hunter, Chase, Will, May, Mark,
  Bill, Pat, Sue, Rob, Art, Dot, June, April, Penny, Rose, Win, Bea, Kit, Pip]
teams: [Agatha Quiztie, Let's Get Quizzical, Tequila Mockingbird, Universally Challenged, Fact Hunt,
  Smarty Pints, Sherlock Homies, Quiz Akabusi, The Usual Suspects, E Equals MC Hammered, No Eye Deer,
  Pints and Recreation, Fish and Quips, Salt and Battery, Gin and Bear It, Beauty and the Beasts,
  Dazed and Confused, Rum and Reason, Here for the Beer, Last Place, Three Wise Men, Four Play,
  We Thought This Was Karaoke, Two Fat Ladies, The Only Way Is Up, Mind the Gap, Back Row, Sales,
  Accounts, Kitchen Staff, Window Table, Class 4B, Year Six, Risky Quizness, John Trivialta,
  Game of Phones, Lord of the Wins, I Am Smarticus, The A Team, Dave's Lot, Mum's Army]
team_adjectives: [Mighty, Red, Blue, Lucky, Golden, Flying, Tipsy, Grumpy, Old, Wild, Clever, Lost,
  Silver, Dancing, Brainy, Royal, Lazy, Happy, Village, Corner, Late, Bingo, Quiz, Pink, Night]
team_nouns: [Ducks, Badgers, Wizards, Legends, Ladies, Lads, Dabbers, Tigers, Misfits, Eggheads, Bees,
  Llamas, Pirates, Nerds, Queens, Rovers, Rockets, Penguins, Idiots, Belles, Ninjas, Crew, Gang, Foxes]
syllables: [ka, mi, ro, zu, lan, te, vi, sho, bar, nu, del, fi, go, wen, ya, pra, dee, ko, sim, ba, tri,
  ol, an, esh, ja, lu, mor, ne, qui, ras, ti, ux, zy, bix, chu, fro, gle, plo, ster, o, a, ee]
songs: [Dancing Queen, Hey Jude, Sweet Caroline, Let It Be, Mamma Mia, Jingle Bells, Purple Rain,
  Wonderwall, Come On Eileen, Tower Bridge, New York, photosynthesis, le chat, la pomme, triangle]
decks: [Holiday, animal, animals, Christmas, times tables, first words, French, music, eighties,
  Halloween, dinosaur, baby shower, spelling, capital cities, Disney, football, wedding, Easter,
  sight words, flags, office, science, movie, fruit and veg, Year Two, logo, number, ninety ball,
  seventy five ball, classic]
patterns: [four corners, blackout, a blackout, the diamond, postage stamp, the frame, two lines, a line,
  the X, the letter T, an L, the kite, the arrow, a plus sign, coverall, three lines, the pyramid,
  the small frame, the cross, corners, full house, the outside edge, the letter H, crazy kite]
colours: [blue, blue, pink, orange, black]
