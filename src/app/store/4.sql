-- `subject` is the id of a character or an NPC, or `creature.` and the id of a creature.
CREATE TABLE portraits (
    campaign TEXT NOT NULL,
    subject TEXT NOT NULL,
    picture TEXT NOT NULL,
    PRIMARY KEY (campaign, subject)
) STRICT;
