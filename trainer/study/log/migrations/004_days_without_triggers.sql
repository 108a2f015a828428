-- The store counts each day's reviews once for a whole batch. These doubled the cost of a row.
DROP TRIGGER count_review;
DROP TRIGGER discount_review;
