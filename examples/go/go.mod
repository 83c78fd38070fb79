module example.com/splicebox

go 1.19
