require 'cart'

require 'missing'
