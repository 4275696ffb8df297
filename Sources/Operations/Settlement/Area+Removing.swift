import Storage

extension Area {
    /// Takes the item that `place` picks out of a stored list, and returns it.
    func remove<Item>(
        at place: ([Item]) throws -> Int, from load: (WritingTransaction) throws -> [Item],
        saving save: (WritingTransaction, [Item]) throws -> Void
    ) throws -> Item {
        try database.write { transaction in
            var items = try load(transaction)
            let item = items.remove(at: try place(items))
            try save(transaction, items)
            return item
        }
    }
}
