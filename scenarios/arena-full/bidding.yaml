extends: builtin:arena/bidding
families: {}
