package java

import (
	"path"

	"sextant/index/lang/internal/provision"
)

var provided = provision.Rules{
	Universal:  "toString equals hashCode clone finalize getClass values valueOf ordinal",
	EmptyBases: "Object Serializable Cloneable RandomAccess",
	Overrides:  "@Override",
	Super:      "super",
	Generators: "@Data @Value @Getter @Setter @Builder @SuperBuilder @With @Delegate @Slf4j @Log @Log4j2 record",
	Private:    "private",
	Public:     "public protected",
	// A package may have a folder in each source set.
	Neighbours: func(home, user string) bool { return path.Base(path.Dir(home)) == path.Base(path.Dir(user)) },
}
