"""Teaching Vosk new words.

Vosk drops any word that its model lacks, and the tools that add words need files that models do
not ship. But the model's graph shows which acoustic unit each sound takes after each other sound,
which is all it takes to build a small graph for words of our own.
"""
