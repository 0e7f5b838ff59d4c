"""Model-written texts that stand for a draft and for an author's own paragraph."""

DRAFT = (
    "Maren keeps the last lighthouse on the northern coast. She speaks slowly, listens closely, "
    "and would rather hand you a mug of tea than a compliment. Every object that washes ashore is "
    "recorded in a blue ledger with its date and the direction of the wind. Lately the sea has "
    "begun returning things that have not been lost yet, and she has told no one."
)
PARAGRAPH = (
    "Her sister visits every second Sunday and brings a cake that neither of them likes. They play "
    "cards on the stairs because the kitchen table is covered in driftwood, and they argue about "
    "who cheated back when they were girls. I want her to mention this whenever somebody asks "
    "about family, and then change the subject quickly."
)
EDITED = f"{DRAFT}\n\n{PARAGRAPH}"
