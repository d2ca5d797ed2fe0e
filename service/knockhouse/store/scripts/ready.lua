#!lua
-- With no flags, this is refused wherever a commit would be: when Redis is full or read-only.
return 1
