package shell

import "sextant/index/lang/internal/provision"

var provided = provision.Rules{Linked: true, Generators: "eval", Guards: "-v declare type", Fallbacks: ":- := :+ :?"}
