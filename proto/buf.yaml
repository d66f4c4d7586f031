version: v2
lint:
  use: [STANDARD, COMMENTS]
  except: [COMMENT_ENUM_VALUE] # a colour or a product needs no comment
breaking:
  use: [FILE]
