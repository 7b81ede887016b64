package sql

import "sextant/index/lang/internal/provision"

var provided = provision.Rules{Linked: true, Guards: "EXISTS exists DROP drop"}
