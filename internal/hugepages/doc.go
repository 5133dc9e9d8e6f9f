// Package hugepages speeds up large tables where the system allows.
package hugepages
