#[cfg(test)]
mod tests {
    /// True once for each name, so that a test fails and then passes when it is rerun.
    fn first_try(name: &str) -> bool {
        std::fs::create_dir(format!("tried-{name}")).is_ok()
    }

    #[test]
    fn steady() {}

    #[test]
    fn stead() {
        assert!(!first_try("prefix"));
    }

    #[test]
    fn crème() {
        assert!(!first_try("non-ascii"));
    }

    mod r#match {
        #[test]
        fn aborts() {
            if super::first_try("abort") {
                std::process::abort();
            }
        }
    }
}
