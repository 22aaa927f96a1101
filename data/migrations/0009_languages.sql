-- The language in which each game was opened or challenge made, for what is posted about it later.
ALTER TABLE boards ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE challenges ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
