// The logo alone, to find out whether it renders.
#import "frame.typ": logo
#logo("Logo")
