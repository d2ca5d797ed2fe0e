#!lua flags=no-writes
-- How many of a game's events have been delivered, and how often the next have been tried.
local found = redis.call('HMGET', KEYS[1], 'delivered', 'attempts')
return { tonumber(found[1] or 0), tonumber(found[2] or 0) }
